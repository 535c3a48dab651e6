import { code } from "@patchbay/testing/operations";
import { startServerProcess } from "@patchbay/testing/server-process";
import { TestWorkspace, unique } from "@patchbay/testing/test-workspace";
import { afterAll, expect, test } from "vitest";

const server = await startServerProcess();
afterAll(() => server.close());
const workspace = new TestWorkspace(server);
for (const name of ["NAMED", "OTHER"])
  await server.ok("POST", "/v1/secrets", { name, value: unique("value") });

const draft = async (source) =>
  `/v1/tools/${(await server.ok("POST", "/v1/tools", { name: unique("tool"), operations: [code(source)] })).id}`;
const resultOf = ({ llm_response }) => JSON.parse(llm_response).responses[0].response;

test("a live script gets the secret that it destructures, and no other", async () => {
  const source =
    "export default ({ secrets }) => { const { NAMED } = secrets; return { length: NAMED.length, names: Object.keys(secrets) } }";
  const tool = await workspace.tool([code(source)]);
  const call = await workspace.call({ tools: [tool.ref] });
  expect(resultOf(await call.run(tool))).toEqual({ length: 16, names: ["NAMED"] });
});

test("a computed name is refused at publish, and does not stop a run", async () => {
  const path = await draft("export default ({ secrets, args }) =>\n typeof secrets[args.name]");
  expect((await server.request("POST", `${path}/publish`)).body.issues).toMatchObject([
    { code: "unnamed_secret", message: expect.stringContaining("computed (line 2)") },
  ]);
  expect(await server.ok("POST", `${path}/run`)).toMatchObject({ ok: true });
});

test("a missing secret stops a run, unless the script destructures it with a default", async () => {
  const run = async (pattern) =>
    server.ok("POST", `${await draft(`export default ({ secrets: { ${pattern} } }) => GONE`)}/run`);
  expect(await run("GONE")).toMatchObject({ ok: false, error: expect.stringContaining("GONE") });
  expect(resultOf(await run("GONE = 'none'"))).toEqual({ result: "none" });
});

test("while slow scripts are parsed, a version runs for the first time", async () => {
  const tool = await workspace.tool([code("export default () => 1")]);
  const agent = await workspace.agent({ tools: [tool.ref] });
  const slow = await draft(`export default ${"(a = ".repeat(50)}1${") => 1".repeat(50)}`);
  await server.crash();

  const finished = [];
  const parsing = ["validate", "publish", "run", "validate", "publish", "run"].map(async (action) => {
    const { text } = await server.request("POST", `${slow}/${action}`);
    finished.push(action);
    return text;
  });
  await Promise.race(parsing);
  expect(await (await workspace.call(agent)).run(tool)).toMatchObject({ ok: true });
  expect(finished.length).toBeLessThan(parsing.length);
  for (const text of await Promise.all(parsing)) expect(text).toContain("too deeply nested");
});
