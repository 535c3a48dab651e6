import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { createEmbeddedTestDatabase } from "@patchbay/testing/test-database";
import { expect, onTestFinished, test } from "vitest";
import { main } from "../patchbay-command.test-helper.ts";

function serve(env: Record<string, string>) {
  const child = spawn(process.execPath, [main, "serve"], { env });
  onTestFinished(() => void child.kill("SIGKILL"));
  return { child, exited: once(child, "exit").then(([code, signal]) => ({ code, signal })) };
}

test("the built command serves, refuses a second process, and stops on SIGTERM", async () => {
  const { location, remove } = await createEmbeddedTestDatabase();
  onTestFinished(remove);
  const env = { PATCHBAY_PORT: "0", PATCHBAY_DATA_DIR: location.dataDir };
  const first = serve(env);
  const [line] = await once(createInterface(first.child.stdout), "line");
  expect((await fetch(`${line.split(" ").at(-1)}/v1/openapi.json`)).status).toBe(200);

  const second = serve(env);
  expect(await text(second.child.stderr)).toMatch(/^Patchbay cannot run: Another Patchbay process/);
  expect(await second.exited).toEqual({ code: 1, signal: null });

  first.child.kill("SIGTERM");
  expect(await first.exited).toEqual({ code: 0, signal: null });
});
