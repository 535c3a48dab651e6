import { writeFile } from "node:fs/promises";
import { Patchbay } from "@patchbay/sdk";

const patchbay = new Patchbay();

const remember = await patchbay.tools.create({
  name: "remember_name",
  description: "Call this when the caller says their name.",
  json_schema: { type: "object", properties: { name: { type: "string" } }, required: ["name"] },
  operations: [{ kind: "set_variable", config: { store: "userdata", key: "name", value: "{{args.name}}" } }],
});
await patchbay.tools.publish(remember.id);

const agent = await patchbay.agents.create({
  name: "Vapi memory",
  config: {
    tools: [{ tool_id: remember.id }],
    conversation: { context: "summary" },
    platforms: { vapi: { assistant_id: "your-assistant-id" } },
  },
});
await patchbay.agents.publish(agent.id);

const { platforms } = await patchbay.agents.getPlatforms(agent.id);
const vapi = platforms.find(({ platform }) => platform === "vapi")!;
for (const { where, value } of vapi.settings) console.log(`${where}:\n${JSON.stringify(value)}`);
await writeFile("vapi-url.txt", vapi.url);
