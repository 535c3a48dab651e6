import { Patchbay } from "@patchbay/sdk";

const patchbay = new Patchbay();

const tool = await patchbay.tools.create({
  name: "book_table",
  operations: [
    { kind: "say", config: { text: "One moment." } },
    { kind: "http", config: { method: "POST", url: "https://api.example.com/bookings" } },
  ],
});
await patchbay.tools.publish(tool.id);
const agent = await patchbay.agents.create({ name: "Host", config: { tools: [{ tool_id: tool.id }] } });
await patchbay.agents.publish(agent.id);

const call = await patchbay.calls.create({ agent_id: agent.id });
const request = { arguments: {}, tool_call_id: "from_your_model_1" };

for await (const event of patchbay.calls.runTool.stream(call.id, "book_table", request)) {
  console.log(event.type);
}

// The same id again sends nothing.
const again = await patchbay.calls.runTool(call.id, "book_table", request);
console.log(again.llm_response);
console.log("Runs:", (await patchbay.calls.end(call.id)).runs.length);
