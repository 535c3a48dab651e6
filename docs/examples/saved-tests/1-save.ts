import { Patchbay } from "@patchbay/sdk";

const patchbay = new Patchbay();

const config = { method: "GET", url: "https://api.example.com/customers/17" } as const;
const tool = await patchbay.tools.create({ name: "find_customer", operations: [{ kind: "http", config }] });

// The API answers 404, and the run fails.
const run = await patchbay.tools.run(tool.id);
const test = await patchbay.tests.saveRun(run.id, { name: "Unknown customer" });

// The fix changes the result, so publishing waits for you to accept it.
await patchbay.tools.update(tool.id, {
  operations: [{ kind: "http", config: { ...config, accept_status: [404] } }],
});
await patchbay.tools.publish(tool.id).catch((error: Error) => console.log(error.message));

await patchbay.tests.accept(tool.id, test.id);
console.log("Version", (await patchbay.tools.publish(tool.id)).version);
