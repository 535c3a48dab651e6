import { expect, test } from "vitest";
import { writeTree } from "../write-tree.test-helper.ts";
import { findLayerViolations } from "./find-layer-violations.ts";

const manifest = (name: string, layer: string, dependencies = {}) =>
  JSON.stringify({
    name: `@patchbay/${name}`,
    nx: { tags: [`layer:${layer}`] },
    dependencies,
    devDependencies: { "@patchbay/json": "*", "@patchbay/api": "*" },
  });

const workspace = {
  ...Object.fromEntries(
    ["json", "engine", "persistence", "api", "sdk"].map((name) => [
      `libs/${name}/package.json`,
      manifest(name, name),
    ]),
  ),
  "apps/server/package.json": manifest("server", "app"),
  "apps/console/package.json": manifest("console", "app"),
  "tools/testing/package.json": manifest("testing", "tooling"),
};

const check = (file: string, text: string) => findLayerViolations(writeTree({ ...workspace, [file]: text }));

test.each([
  ["libs/engine/src/a.ts", `import { a } from "@patchbay/json"; import "./b.ts";`],
  ["libs/engine/src/a.ts", `// process.env\nconst text = 'import "@patchbay/api"';`],
  ["libs/engine/src/a.test.ts", `import "@patchbay/testing/api"; process.env.A;`],
  ["libs/persistence/src/a.ts", `import pg from "pg";`],
  ["libs/sdk/src/a.ts", `import type { A } from "@patchbay/api"; process.env.A;`],
  ["apps/console/app/page.tsx", `import { a } from "@patchbay/json"; export default () => <p />;`],
  ["apps/server/src/a.ts", `import "@patchbay/api"; process.env.A;`],
  ["tools/testing/src/a.ts", `import "@patchbay/server"; import "pg";`],
])("allows in %s: %s", (file, text) => {
  expect(check(file, text)).toEqual([]);
});

test.each([
  ["libs/engine/src/a.ts", `import type { A } from "@patchbay/api";`, "earlier layer"],
  ["libs/engine/src/a.ts", `export * from "../../api/src/index.ts";`, "earlier layer"],
  ["libs/engine/src/a.ts", `await import("@patchbay/persistence");`, "earlier layer"],
  ["libs/engine/package.json", manifest("engine", "engine", { "@patchbay/api": "*" }), "earlier layer"],
  ["libs/engine/src/a.ts", `import "@patchbay/testing/api";`, "only tests and tools"],
  ["libs/engine/src/a.ts", `const a = process.env.A;`, "process.env"],
  ["libs/engine/src/a.ts", `import { env } from "node:process";`, "process.env"],
  ["libs/api/src/a.ts", `import "@prisma/client/runtime";`, "only persistence"],
  ["apps/server/src/a.ts", `import pg from "pg";`, "only persistence"],
  ["libs/sdk/src/a.ts", `import { type A } from "@patchbay/api";`, "only types"],
  ["apps/console/app/page.tsx", `import { a } from "@patchbay/engine";`, "only types"],
  ["libs/api/src/a.ts", `import "@patchbay/engine";`, "missing from libs/api/package.json"],
  ["libs/api/src/a.test.ts", `import "@patchbay/testing/test-server";`, "belongs in apps/server"],
  ["libs/new/package.json", `{ "name": "@patchbay/new" }`, "needs an Nx tag"],
])("refuses in %s: %s", (file, text, problem) => {
  expect(check(file, text)).toEqual([expect.stringMatching(`^${file}.*${problem}`)]);
});

test("refuses a circle of imports inside a library, even of types alone", () => {
  const circle = {
    "libs/engine/src/a.ts": `import "./inner/b.ts";`,
    "libs/engine/src/inner/b.ts": `export * from "../c.ts";`,
    "libs/engine/src/c.ts": `import type { A } from "./a.ts";`,
  };
  expect(findLayerViolations(writeTree({ ...workspace, ...circle }))).toEqual([
    "libs/engine/src/a.ts: imports itself by way of b.ts, c.ts",
  ]);
});
