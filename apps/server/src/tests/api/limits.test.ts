import { gzipSync } from "node:zlib";
import { loopbackApi } from "@patchbay/testing/loopback-api";
import { get, say } from "@patchbay/testing/operations";
import { startServerProcess } from "@patchbay/testing/server-process";
import { TestWorkspace } from "@patchbay/testing/test-workspace";
import { afterAll, expect, test } from "vitest";

// A limit that is checked too late would end this process, or run into the tests' timeout.
const server = await startServerProcess({ NODE_OPTIONS: "--max-old-space-size=256" });
afterAll(() => server.close());
const workspace = new TestWorkspace(server);

const MIB = 1024 * 1024;
const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);
const branches = (depth) =>
  depth === 0 ? say("x") : { kind: "if", config: { left: 1, op: "exists" }, then: [branches(depth - 1)] };
const numbers = (count) => Array.from({ length: count }, (_, n) => `+1555${5_000_000 + n}`);

test.each([
  ["a body", "/v1/tools", () => `"${"x".repeat(2 * MIB)}"`, "2 MiB"],
  ["an upload", "/v1/calls/batches/preview", () => `"${"x".repeat(20 * MIB)}"`, "20 MiB"],
  ["nesting", "/v1/tools", () => nested(MIB - 1), "64 levels"],
  [
    "operations",
    "/v1/tools",
    () => ({ name: "t", operations: Array.from({ length: 50_000 }, () => say("x")) }),
    "200 operations",
  ],
  ["branches", "/v1/tools", () => ({ name: "t", operations: [branches(17)] }), "16 deep"],
  [
    "a timeout",
    "/v1/tools",
    () => ({ name: "t", operations: [get("https://example.com", { timeout: 151 })] }),
    "120",
  ],
  [
    "recipients",
    "/v1/calls/batches/preview",
    () => ({ recipients: numbers(100_001).map((to) => ({ to })) }),
    "100000",
  ],
  ["rows", "/v1/calls/batches/preview", () => ({ csv: `to\n${"1\n".repeat(6 * MIB)}` }), "100000"],
  [
    "a contact",
    "PATCH /v1/contacts/large",
    () => ({ set: Object.fromEntries(numbers(90_000).map((key) => [key, 1])) }),
    "256 KiB",
  ],
])("past the limit of %s, the refusal names it", async (_, route, body, limit) => {
  const [path, method = "POST"] = route.split(" ").toReversed();
  const { status, text } = await server.request(method, path, body());
  expect(status).toBeOneOf([400, 413]);
  expect(text).toContain(limit);
});

test("the largest list of recipients is read", async () => {
  expect(
    await server.ok("POST", "/v1/calls/batches/preview", { csv: `to\n${numbers(100_000).join("\n")}` }),
  ).toMatchObject({ total: 100_000, problems: [] });
});

test("an endpoint's bomb, endless answer or deep answer fails its operation", async () => {
  const bomb = gzipSync(Buffer.alloc(512 * MIB, " "), { level: 1 });
  const api = await loopbackApi(({ url }, response) => {
    const pour = () => response.destroyed || response.write(" ".repeat(65_536), pour);
    if (url === "/endless") pour();
    else
      response
        .writeHead(200, url === "/bomb" ? { "content-encoding": "gzip" } : {})
        .end(url === "/bomb" ? bomb : nested(MIB / 2));
  });
  const { id } = await workspace.tool(
    ["bomb", "endless", "deep"].map((path) => get(`${api.url}/${path}`, {}, { on_error: "continue" })),
  );
  const { steps } = await server.ok("POST", `/v1/tools/${id}/run`);
  expect(steps.map(({ error }) => error)).toEqual(
    ["exceeds 1048576", "exceeds 1048576", "64 levels"].map((text) => expect.stringContaining(text)),
  );
});

test("200 answers of 1 MiB in one run are cut in the trace and for the model", async () => {
  const api = await loopbackApi({ rows: Array.from({ length: 40_000 }, (_, id) => ({ id, ok: true })) });
  const { id } = await workspace.tool(Array.from({ length: 200 }, () => get(api.url)));
  const { ok, steps, llm_response } = await server.ok("POST", `/v1/tools/${id}/run`);
  expect(ok).toBe(true);
  expect(steps.filter(({ detail }) => !detail.response.body_cut)).toHaveLength(0);
  expect(llm_response.length).toBeLessThanOrEqual(32 * 1024);
}, 120_000);
