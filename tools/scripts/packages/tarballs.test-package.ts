import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createContext, runInContext } from "node:vm";
import { gzipSync } from "node:zlib";
import { build } from "tsdown";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Consumer, root, tarball } from "./consumer.test-helper.ts";

const consumer = new Consumer();
const program = (name: string): string => join(root, "node_modules/.bin", name);
const write = (file: string, text: string): void => writeFileSync(join(consumer.folder, file), text);
const quickStart =
  /```ts\n([^]*?)```/.exec(readFileSync(join(root, "libs/sdk/README.md"), "utf8"))?.[1] ?? "";

beforeAll(() => {
  const { devDependencies } = JSON.parse(readFileSync(join(root, "libs/sdk/package.json"), "utf8"));
  return consumer.install(tarball("server"), tarball("sdk"), `ai@${devDependencies.ai}`);
});
afterAll(() => consumer.remove());

test("publint and attw find nothing", async () => {
  for (const name of ["sdk", "server"] as const)
    expect(await consumer.run(program("publint"), "--strict", tarball(name))).toContain("All good");
  expect(await consumer.run(program("attw"), tarball("sdk"))).toContain("No problems found");
});

test("the installed packages get from nothing to a remembered contact", async () => {
  const { url } = await consumer.serve();
  write("readme.mjs", quickStart);
  const reference = await consumer.run("node", "readme.mjs");
  expect(reference).toMatch(/^BK-\d+/);

  write(
    "recall.cjs",
    `require("@patchbay/sdk/ai");
    new (require("@patchbay/sdk").Patchbay)().contacts.get("+15555550123").then((c) => console.log(c.userdata.booking_reference));`,
  );
  expect(await consumer.run("node", "recall.cjs")).toBe(reference);
  expect((await fetch(url)).headers.get("content-type")).toContain("text/html");

  consumer.copy("docs/examples/cli/patchbay", "patchbay");
  expect(await consumer.run("npx", "--no", "patchbay", "push")).toContain("Pushed");
  write(
    "code.yaml",
    "name: sum\noperations: [{ kind: code, config: { source_ts: 'export default () => 6 * 7' } }]",
  );
  expect(await consumer.run("npx", "--no", "patchbay", "run", "code.yaml")).toContain("42");
});

test("a strict consumer compiles, with no types of Node or the server, and a wrong token is named", async () => {
  const compile = (...words: string[]): Promise<string> =>
    consumer.run(
      program("tsc"),
      ..."--noEmit --strict --exactOptionalPropertyTypes --module nodenext --target es2022".split(" "),
      "--typeRoots",
      "none",
      ...words,
    );
  write("readme.mts", quickStart);
  write(
    "common.cts",
    'import { Patchbay } from "@patchbay/sdk";\nexport const url: string = new Patchbay().url;',
  );
  const files = await compile("--listFiles", "readme.mts", "common.cts");
  const packages = [...files.matchAll(/node_modules\/((?:@[^/]+\/)?[^/]+)/g)].map(([, name]) => name);
  expect(new Set(packages)).toEqual(new Set(["typescript", "@patchbay/sdk"]));

  write(
    "wrong.mts",
    `import { defineTool } from "@patchbay/sdk";
    export { patchbayTools } from "@patchbay/sdk/ai";
    defineTool({ name: "a", operations: [{ kind: "say", config: { text: "{{args.ordr_id}}" } }] });`,
  );
  await expect(compile("--skipLibCheck", "wrong.mts")).rejects.toThrow(
    "{{args.ordr_id}} is not an argument of this tool",
  );
});

test("the main entry is under 20 KB gzipped, and works with only the web's globals", async () => {
  write("entry.mjs", 'export * from "@patchbay/sdk";');
  await build({
    config: false,
    cwd: consumer.folder,
    entry: "entry.mjs",
    platform: "browser",
    format: "iife",
    globalName: "sdk",
    dts: false,
    deps: { alwaysBundle: () => true },
    logLevel: "error",
  });
  const code = readFileSync(join(consumer.folder, "dist/entry.iife.js"), "utf8");
  expect(gzipSync(code).length).toBeLessThan(20_000);

  const fetch = async (): Promise<Response> => Response.json({ version: 1 });
  const page = createContext({ fetch, crypto, AbortController, URLSearchParams, setTimeout, clearTimeout });
  expect(
    await runInContext(`${code}; new sdk.Patchbay({ apiKey: "key" }).tools.publish("id")`, page),
  ).toEqual({ version: 1 });
});
