import { Patchbay } from "@patchbay/sdk";

const patchbay = new Patchbay();
const { items } = await patchbay.tools.list({ name: "book_visit" });
const toolId = items[0]!.id;

const agent = await patchbay.agents.create({ name: "Front desk", config: { tools: [{ tool_id: toolId }] } });
await patchbay.agents.publish(agent.id);

// Twilio refuses this number.
const call = await patchbay.calls.create({
  agent_id: agent.id,
  system_vars: { human_phone_number: "+15555550199" },
});
const request = { arguments: { start: "2027-03-02T14:00:00Z", name: "Ben", email: "ben@example.com" } };

for (const attempt of ["First", "Again"]) {
  const run = await patchbay.calls.runTool(call.id, "book_visit", request);
  console.log(attempt, run.llm_response);
}
