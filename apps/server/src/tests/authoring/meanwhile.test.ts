import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { say } from "@patchbay/testing/operations";
import { startLoopbackApi } from "@patchbay/testing/start-loopback-api";
import { suiteServer } from "@patchbay/testing/suite-server";
import { unique } from "@patchbay/testing/test-workspace";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { scratchFile } from "../own-server.test-helper.ts";
import { patchbay } from "../patchbay-command.test-helper.ts";

const { server, workspace } = await suiteServer();

describe("a secret's mode", () => {
  const put = (secret) => server.request("POST", "/v1/secrets", { value: "a-long-value", ...secret });

  test("lets one of several add it", async () => {
    const name = unique("KEY");
    const answers = await Promise.all(
      ["a", "b", "c"].map((host) => put({ name, mode: "add", allowed_hosts: [`${host}.example`] })),
    );
    expect(answers.map(({ status }) => status).sort((a, b) => a - b)).toEqual([200, 409, 409]);
    const { allowed_hosts } = answers.find(({ status }) => status === 200).body;
    for (const mode of ["change", "add_or_change", undefined])
      expect(await put({ name, mode })).toMatchObject({ status: 200, body: { allowed_hosts } });
  });

  test("brings back none that is deleted", async () => {
    const name = unique("KEY");
    await put({ name });
    await server.ok("DELETE", `/v1/secrets/${name}`);
    expect((await put({ name, mode: "change" })).status).toBe(404);
    expect((await server.ok("GET", "/v1/secrets")).items.map((secret) => secret.name)).not.toContain(name);
  });
});

test("a pin moves as its preview says, beside that of a deleted tool, which keeps its name", async () => {
  const [moved, gone] = [await workspace.tool([say("One")]), await workspace.tool([say("Gone")])];
  const id = await workspace.agent({ tools: [moved.ref, gone.ref] });
  await server.ok("PATCH", `/v1/tools/${moved.id}`, { operations: [say("Two")] });
  await server.ok("POST", `/v1/tools/${moved.id}/publish`);
  await server.ok("DELETE", `/v1/tools/${gone.id}`);
  const preview = () =>
    server.ok("POST", "/v1/impact", { changes: [{ action: "agents.updatePin", id, ...moved.ref }] });

  expect(await preview()).toMatchObject({ refusal: null, dependents: [{ id, effect: "changes" }] });
  await server.ok("POST", `/v1/agents/${id}/pins`, moved.ref);
  expect((await preview()).dependents).toEqual([]);
  const { pins } = await server.ok("GET", `/v1/agents/${id}`);
  expect(Object.fromEntries(pins.map(({ name, version }) => [name, version]))).toEqual({
    [moved.name]: 2,
    [gone.name]: 1,
  });
  expect((await server.request("POST", `/v1/agents/${id}/pins`, gone.ref)).status).toBe(400);
});

describe("a command", () => {
  function run(command, name, url = server.url) {
    const file = join(dirname(scratchFile()), "tool.json");
    writeFileSync(file, JSON.stringify({ name, operations: [say("Mine")] }));
    return patchbay([command, file], { env: { PATCHBAY_URL: url, PATCHBAY_API_KEY: server.key } });
  }

  test("that loses a race to push keeps the other's change, and says what to do", async () => {
    const { id, name } = await workspace.tool([say("Old")]);
    const { tools } = server.services.catalog;
    vi.spyOn(tools, "update").mockImplementationOnce(async (...input) => {
      await server.ok("PATCH", `/v1/tools/${id}`, { operations: [say("Theirs")] });
      return tools.update(...input);
    });
    const { status, stderr } = await run("push", name);
    expect(status).toBe(1);
    expect(stderr).toMatch(/Someone else changed it[^]*--dry-run.*pull/);
    expect(stderr).not.toContain("revision");
    expect((await server.ok("GET", `/v1/tools/${id}`)).operations).toMatchObject([say("Theirs")]);
  });

  test.each(["push", "import"])("such as %s names a URL that answers with other JSON", async (command) => {
    const api = await startLoopbackApi((_, response) => void response.end('{"status":"ok"}'));
    onTestFinished(() => api.close());
    expect(await run(command, "greet", api.url)).toMatchObject({
      status: 1,
      stderr: `The answer (HTTP 200) is not one of Patchbay's. Check the server's URL. {"status":"ok"}\n`,
    });
  });
});
