import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Patchbay } from "@patchbay/sdk";

const patchbay = new Patchbay();
const tool = await patchbay.tools.create({
  name: "latest_order",
  operations: [{ kind: "http", config: { method: "GET", url: "https://api.example.com/orders/latest" } }],
});
await patchbay.tools.publish(tool.id);
const agent = await patchbay.agents.create({ name: "Shop", config: { tools: [{ tool_id: tool.id }] } });
await patchbay.agents.publish(agent.id);

const client = new Client({ name: "my-agent", version: "1" });
const headers = {
  Authorization: `Bearer ${process.env.PATCHBAY_API_KEY}`,
  "Patchbay-Contact-Key": "user_41",
};
await client.connect(
  new StreamableHTTPClientTransport(new URL(`/mcp/${agent.id}`, process.env.PATCHBAY_URL), {
    requestInit: { headers },
  }),
);
console.log((await client.callTool({ name: "latest_order" })).content);
await client.close();
