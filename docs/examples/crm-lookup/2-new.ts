import { Patchbay } from "@patchbay/sdk";

const patchbay = new Patchbay();
const { items } = await patchbay.tools.list({ name: "find_customer" });
const toolId = items[0]!.id;

const run = await patchbay.tools.run(toolId, { arguments: { email: "new@example.com" } });
console.log(run.ok, run.llm_response);
