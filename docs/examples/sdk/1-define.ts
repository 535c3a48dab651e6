import { defineTool, Patchbay } from "@patchbay/sdk";
import { z } from "zod";

const patchbay = new Patchbay();

const trackOrder = defineTool({
  name: "track_order",
  description: "Finds where an order is.",
  arguments: z.object({ order_id: z.string() }),
  operations: [
    {
      kind: "http",
      config: { method: "GET", url: "https://shop.example.com/orders/{{args.order_id}}" },
      publish_fields: [{ path: "status", key: "order_status", store: "userdata" }],
    },
  ],
});

const tool = await patchbay.tools.create(trackOrder);
await patchbay.tools.publish(tool.id);
const agent = await patchbay.agents.create({
  name: "Shop",
  config: { prompt: "You answer questions about orders.", tools: [{ tool_id: tool.id }] },
});
await patchbay.agents.publish(agent.id);

const call = await patchbay.calls.create({ agent_id: agent.id, contact_key: "maya" });
await patchbay.calls.runTool(call.id, "track_order", { arguments: { order_id: "A-17" } });
await patchbay.calls.end(call.id);
console.log((await patchbay.contacts.get("maya")).userdata);
