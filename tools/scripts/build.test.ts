import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { isInstalled } from "./is-installed.mjs";
import { stampFiles } from "./stamp-files.mjs";
import { writeTree } from "./write-tree.test-helper.ts";

test("an install is needed when a package is missing or at another version, unless it is optional", () => {
  const wanted = {
    "": {},
    "node_modules/a": { version: "2" },
    "node_modules/b": { version: "1", optional: true },
  };
  const lockfile = { "package-lock.json": JSON.stringify({ packages: wanted }) };
  const installed = (packages: object) =>
    isInstalled(writeTree({ ...lockfile, "node_modules/.package-lock.json": JSON.stringify({ packages }) }));

  expect(isInstalled(writeTree(lockfile))).toBe(false);
  expect(installed({})).toBe(false);
  expect(installed({ "node_modules/a": { version: "1" } })).toBe(false);
  expect(installed({ "node_modules/a": { version: "2" } })).toBe(true);
});

test("the stamp notices an edited source and a deleted output, and ignores tests", () => {
  const root = writeTree({ "libs/a/src/a.ts": "1", "libs/a/dist/a.mjs": "1" });
  const first = stampFiles(root);

  writeFileSync(join(root, "libs/a/src/a.test.ts"), "1");
  expect(stampFiles(root)).toEqual(first);

  rmSync(join(root, "libs/a/dist"), { recursive: true });
  expect(stampFiles(root)).toEqual({
    sources: first.sources,
    outputs: expect.not.stringMatching(first.outputs),
  });

  writeFileSync(join(root, "libs/a/src/a.ts"), "22");
  expect(stampFiles(root).sources).not.toBe(first.sources);
});
