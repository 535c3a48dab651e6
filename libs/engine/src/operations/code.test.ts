import { toolDefinitionSchema } from "@patchbay/definitions";
import { loopbackApi } from "@patchbay/testing/loopback-api";
import { code } from "@patchbay/testing/operations";
import { expect, test } from "vitest";
import { compileTool } from "../index.ts";
import { responses, run } from "../run-tool.test-helper.ts";

test("a script sees its roots and only the secrets that it names; its console and requests are traced", async () => {
  const api = await loopbackApi({ n: 2 });
  const source = `export default async function handler(input: any) {
    console.log("key", input.secrets.KEY);
    const { n } = await (await fetch("${api.url}/x")).json();
    return Object.keys(input.secrets).join() + n + input.userdata.a;
  }`;
  const trace = await run([code(source)], { userdata: { a: "!" } });
  expect(responses(trace)).toEqual([{ operation: "code", response: { result: "KEY2!" } }]);
  expect(trace.steps[0].detail).toMatchObject({
    console: [{ level: "log", text: "key [redacted:KEY]" }],
    exchanges: [{ request: { url: `${api.url}/x` } }],
  });
});

test("a syntax error is a finding that names its line", () => {
  const { errors } = compileTool(
    toolDefinitionSchema.parse({ name: "t", operations: [code("export default () => {\n  let = ;\n}")] }),
  );
  expect(errors).toEqual([
    {
      path: "operations.0.config.source_ts",
      code: "invalid_code",
      message: expect.stringMatching(/line 2/i),
    },
  ]);
});
