import { Patchbay } from "@patchbay/sdk";

const patchbay = new Patchbay();
const { items } = await patchbay.tools.list({ name: "order_status" });
const toolId = items[0]!.id;

// No order has this number. The second time, the shop is over its rate limit.
for (const attempt of ["Missing", "Throttled"]) {
  const run = await patchbay.tools.run(toolId, { arguments: { number: 4040 } });
  console.log(attempt, run.error_type, run.llm_response);
}
