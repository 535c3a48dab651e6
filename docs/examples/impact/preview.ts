import { Patchbay } from "@patchbay/sdk";

const patchbay = new Patchbay();

await patchbay.secrets.put({ name: "ORDERS_KEY", value: "your-api-key" });
const headers = { "X-Api-Key": "{{secrets.ORDERS_KEY}}" };
const tool = await patchbay.tools.create({
  name: "list_orders",
  operations: [{ kind: "http", config: { method: "GET", url: "https://api.example.com/orders", headers } }],
});
await patchbay.tools.publish(tool.id);

const { dependents } = await patchbay.impact.preview({
  changes: [{ action: "secrets.update", name: "ORDERS_KEY", allowed_hosts: ["example.com"] }],
});
for (const { type, name, effect, message } of dependents)
  console.log(`${type} ${name} ${effect}: ${message}`);
