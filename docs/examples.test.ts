import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { startTestServer } from "@patchbay/testing/test-server";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { createWorld } from "./harness/example-world.ts";
import { runExample } from "./harness/run-example.ts";
import { createSampleWorld } from "./harness/sample-world.ts";
import { createSteadier } from "./harness/steady-output.ts";

const root = import.meta.dirname;
const filesIn = (folder) =>
  readdirSync(join(root, folder), { recursive: true, encoding: "utf8" })
    .filter((name) => /\.\w+$/.test(name))
    .sort();
const read = (...path) => readFileSync(join(root, ...path), "utf8");
const isRunnable = (name) => /^[^/]+(\.sh|\.ts|\.tool\.json)$/.test(name) && name !== "setup.ts";
const stemOf = (name) => name.replace(/\.[^/]*$/, "");

const server = await startTestServer({ egressAllow: "" });
afterAll(() => server.close());

describe.each(readdirSync(join(root, "examples")))("%s", (folder) => {
  const source = join(root, "examples", folder);
  const steady = createSteadier();
  let world, scratch;

  beforeAll(async () => {
    // Inside the workspace, so that the examples' imports resolve.
    mkdirSync(join(root, "generated"), { recursive: true });
    scratch = mkdtempSync(join(root, "generated", `${folder}-`));
    cpSync(source, scratch, { recursive: true });
    const setup = existsSync(join(source, "setup.ts"))
      ? (await import(join(source, "setup.ts"))).default
      : {};
    world = await (setup === "sample" ? createSampleWorld() : createWorld(server, setup));
    return () => world.close().finally(() => rmSync(scratch, { recursive: true }));
  });

  test.each(filesIn(`examples/${folder}`).filter(isRunnable))("%s", async (name) => {
    const output = await steady(await runExample(join(scratch, name), world));
    await expect(output).toMatchFileSnapshot(join(source, `${stemOf(name)}.out`));
  });
});

describe("the pages", () => {
  const pages = filesIn("src/content/docs").map((name) => ({ name, text: read("src/content/docs", name) }));
  const shown = pages.flatMap(({ text }) =>
    Array.from(text.matchAll(/<Example file="([^"]+)"/g), ([, file]) => file),
  );

  test("show every example", () => {
    const examples = filesIn("examples").filter((name) => isRunnable(name.slice(name.indexOf("/") + 1)));
    expect(examples.filter((name) => !shown.includes(name))).toEqual([]);
  });

  test("show no file that is not run, or used by one that is", () => {
    const unused = shown.filter((file) => {
      const [folder, ...path] = file.split("/");
      const scripts = filesIn(`examples/${folder}`).filter(isRunnable);
      return (
        !scripts.includes(path.join("/")) &&
        !scripts.some((script) => read("examples", folder, script).includes(path[0]))
      );
    });
    expect(unused).toEqual([]);
  });

  test("have no code of their own, but for commands that install or start something", () => {
    const blocks = pages.flatMap(({ name, text }) =>
      Array.from(text.matchAll(/^ *```(\w+).*\n([^]*?)```/gm), ([, language, code]) => ({
        name,
        language,
        code,
      })),
    );
    const isSetUp = ({ language, code }) =>
      language === "sh" &&
      code
        .trim()
        .split("\n")
        .every((line) => /^\s*(\w+=\S+ )*(npm |cd |mkdir |export |npx --no patchbay serve)/.test(line));
    expect(blocks.filter((block) => block.language !== "text" && !isSetUp(block))).toEqual([]);
  });

  test("share their first example with the README", () => {
    for (const name of filesIn("examples/quick-start").filter((file) => file.endsWith(".sh"))) {
      expect(read("../README.md")).toContain(read("examples/quick-start", name));
    }
  });
});
