import { Patchbay } from "@patchbay/sdk";

const patchbay = new Patchbay();
const { items } = await patchbay.tools.list({ name: "refund_payment" });
const toolId = items[0]!.id;

const agent = await patchbay.agents.create({ name: "Billing", config: { tools: [{ tool_id: toolId }] } });
await patchbay.agents.publish(agent.id);

// The model asks twice, and then the customer calls again.
for (const label of ["First call", "Second call"]) {
  const call = await patchbay.calls.create({ agent_id: agent.id, userdata: { payment: "pi_2" } });
  const first = await patchbay.calls.runTool(call.id, "refund_payment");
  const again = await patchbay.calls.runTool(call.id, "refund_payment");
  console.log(label, first.llm_response, "Repeat held back:", again.repeat_of === first.id);
}
