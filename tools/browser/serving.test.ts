import { createHash } from "node:crypto";
import { startTestServer } from "@patchbay/testing/test-server";
import { afterAll, beforeAll, expect, test } from "vitest";

let server;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server?.close());

const browse = (path) =>
  server.request("GET", path, undefined, { key: null, headers: { accept: "text/html" } });

test("a page allows exactly its own inline scripts, and styles by a fresh nonce", async () => {
  const { status, headers, text } = await browse("/calls/view?id=call_1");
  const policy = headers.get("content-security-policy");
  expect(status).toBe(200);
  expect(policy).not.toContain("unsafe");
  const scripts = Array.from(
    text.matchAll(/<script(?![^>]* src=)[^>]*>(.+?)<\/script>/gs),
    ([, code]) => code,
  );
  expect(policy.match(/sha256-[^']+/g)).toEqual(
    scripts.map((code) => `sha256-${createHash("sha256").update(code).digest("base64")}`),
  );
  const [, nonce] = /'nonce-([^']+)'/.exec(policy);
  expect(text).toContain(`nonce="${nonce}"`);
  expect((await browse("/calls/view")).text).not.toContain(nonce);
});

test("scripts are compressed, and cached for good", async () => {
  const { headers } = await browse(/src="(\/_next\/[^"]+\.js)"/.exec((await browse("/")).text)[1]);
  expect(Object.fromEntries(headers)).toMatchObject({
    "content-type": "text/javascript; charset=utf-8",
    "content-encoding": "gzip",
    "cache-control": expect.stringContaining("immutable"),
  });
});

test("a wrong address is a page for a browser, and JSON for the API", async () => {
  for (const path of ["/nowhere", "/..%2Fmain.mjs", "/script-hashes.json"]) {
    expect(await browse(path)).toMatchObject({ status: 404, text: expect.stringContaining("<html") });
  }
  for (const answer of [await browse("/v1/nowhere"), await server.request("GET", "/nowhere")]) {
    expect(answer).toMatchObject({ status: 404, body: { code: "NOT_FOUND" } });
  }
});
