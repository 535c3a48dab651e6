import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { startTestServer } from "@patchbay/testing/test-server";
import { expect, onTestFinished, test } from "vitest";
import { main } from "../patchbay-command.test-helper.ts";

const changelog = readFileSync(new URL("../../../CHANGELOG.md", import.meta.url), "utf8");
const [, version] = /^## (\S+)/m.exec(changelog)!;

test("the command says the changelog's newest version", () => {
  expect(execFileSync(process.execPath, [main, "--version"], { encoding: "utf8" })).toBe(`${version}\n`);
});

test("/healthz says it too", async () => {
  const server = await startTestServer();
  onTestFinished(() => server.close());
  expect(await (await fetch(`${server.url}/healthz`)).json()).toEqual({ status: "ok", version });
});
