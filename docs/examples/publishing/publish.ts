import { Patchbay } from "@patchbay/sdk";

const patchbay = new Patchbay();

const tool = await patchbay.tools.create({
  name: "order_status",
  operations: [
    {
      kind: "http",
      config: { method: "GET", url: "https://api.example.com/orders/{{userdata.order_id}}" },
      publish_fields: [{ path: "state", store: "tooldata" }],
    },
  ],
});

const trace = await patchbay.tools.run(tool.id, { userdata: { order_id: "A-17" } });
console.log(trace.error);
console.log(trace.hint);

const { version, warnings } = await patchbay.tools.publish(tool.id, { changelog: "First version." });
console.log(`Version ${version}: ${warnings[0]?.message}`);
