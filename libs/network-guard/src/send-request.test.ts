import { once } from "node:events";
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from "node:zlib";
import { loopbackApi } from "@patchbay/testing/loopback-api";
import { describe, expect, it } from "vitest";
import { INVALID_URL_MESSAGE } from "./index.ts";
import { get, testGuard } from "./guard.test-helper.ts";

const encoded = (encoding, bytes) =>
  loopbackApi(
    (_request, response) => void response.writeHead(200, { "content-encoding": encoding }).end(bytes),
  );

describe("send", () => {
  it("sends the path, headers and body as written, and returns the answer", async () => {
    const api = await loopbackApi((_request, response) => {
      response.writeEarlyHints({ link: "</a.css>; rel=preload" });
      response.writeHead(201, ["X-Tag", "a", "x-tag", "b", "Constructor", "c"]).end("né");
    });
    const request = { method: "POST", path: "/a/../b?q=%2b+", headers: ["X-API-key", "k"], body: "é" };
    const response = await testGuard().send(get(api.url, request));

    expect(api.requests).toMatchObject([{ method: "POST", url: "/a/../b?q=%2b+", text: "é" }]);
    expect(api.requests[0].rawHeaders).toContain("X-API-key");
    expect(response).toMatchObject({ status: 201, headers: { "x-tag": "a, b", constructor: "c" } });
    expect(response.body.toString()).toBe("né");
    expect(Object.keys(response.timings)).toEqual(["connect_ms", "wait_ms", "download_ms"]);
  });

  it("returns a redirect without following it", async () => {
    const api = await loopbackApi(
      (_request, response) => void response.writeHead(307, { location: "/b" }).end(),
    );
    expect(await testGuard().send(get(api.url))).toMatchObject({ status: 307, headers: { location: "/b" } });
    expect(api.requests).toHaveLength(1);
  });

  it.each(["ftp://example.com", "file:///etc", "null", "http://"])(
    "refuses the origin %s",
    async (origin) => {
      await expect(testGuard().send(get(origin))).rejects.toMatchObject({
        kind: "invalid_url",
        message: INVALID_URL_MESSAGE,
        sent: false,
      });
    },
  );

  it.each([
    { headers: ["HOST", "other"] },
    { headers: ["a", "b\r\nc: d"] },
    { path: "/a b" },
    { path: "http://other/" },
  ])("sends nothing for %j", async (request) => {
    const api = await loopbackApi();
    await expect(testGuard().send(get(api.url, request))).rejects.toMatchObject({
      kind: "invalid_url",
      sent: false,
    });
    expect(api.connections).toBe(0);
  });
});

describe("failures", () => {
  it("knows that a refused connection sent nothing", async () => {
    const api = await loopbackApi();
    await api.close();
    await expect(testGuard().send(get(api.url))).rejects.toMatchObject({
      kind: "unreachable",
      message: `could not connect to '127.0.0.1:${api.port}': connection refused`,
      sent: false,
    });
  });

  it.each(["GET", "POST"])("never repeats a %s whose reused connection broke", async (method) => {
    const api = await loopbackApi(({ url }, response) => (url === "/break" ? void response.destroy() : {}));
    const guard = testGuard();
    await guard.send(get(api.url));
    await expect(guard.send(get(api.url, { method, path: "/break" }))).rejects.toMatchObject({
      kind: "unreachable",
      sent: true,
      status: undefined,
    });
    await guard.send(get(api.url));
    expect(api.requests.map(({ url }) => url)).toEqual(["/", "/break", "/"]);
  });

  it("times out on a body that never ends, and hangs up", async () => {
    let closed = Promise.resolve([]);
    const api = await loopbackApi((_request, response) => {
      closed = once(response, "close");
      response.write("{");
    });
    await expect(testGuard().send(get(api.url, { timeoutMs: 1000 }))).rejects.toMatchObject({
      kind: "timeout",
      message: "HTTP request timed out after 1 s",
      sent: true,
      status: 200,
    });
    await closed;
  });

  it("never sends a request that timed out during its lookup", async () => {
    const api = await loopbackApi();
    let answer;
    const guard = testGuard({ resolve: () => new Promise((resolve) => (answer = resolve)) });
    await expect(guard.send(get(`http://slow.test:${api.port}`, { timeoutMs: 10 }))).rejects.toMatchObject({
      kind: "timeout",
      sent: false,
    });
    answer(["127.0.0.1"]);
    const [socket] = await once(api.server, "connection");
    await once(socket, "close");
    expect(api.requests).toEqual([]);
  });

  it("calls an answer that is not HTTP unreadable", async () => {
    const api = await loopbackApi((_request, response) => void response.socket.end("220 ready\r\n"));
    await expect(testGuard().send(get(api.url))).rejects.toMatchObject({ kind: "unreadable", sent: true });
  });

  it("fails exchanges under way when the guard closes, and starts no more", async () => {
    const api = await loopbackApi(() => undefined);
    const guard = testGuard();
    const pending = guard.send(get(api.url));
    await api.nextRequest();
    await guard.close();
    await expect(pending).rejects.toMatchObject({ kind: "unreachable", sent: true });
    await expect(guard.send(get(api.url))).rejects.toMatchObject({ kind: "unreachable", sent: false });
  });
});

describe("sizes and compression", () => {
  const tooLarge = {
    kind: "too_large",
    message: "HTTP response exceeds 1000 bytes",
    sent: true,
    status: 200,
  };

  it.each([
    ["gzip", gzipSync],
    ["GZIP", gzipSync],
    ["deflate", deflateSync],
    ["deflate", deflateRawSync],
    ["br", brotliCompressSync],
    ["utf-8", (text) => text],
  ])("reads %s up to the limit, counted after decompression", async (encoding, compress) => {
    const guard = testGuard();
    const read = async (bytes) => guard.send(get((await encoded(encoding, bytes)).url, { maxBytes: 1000 }));
    expect((await read(compress("a".repeat(1000)))).body.toString()).toBe("a".repeat(1000));
    expect((await read("")).body).toHaveLength(0);
    await expect(read(compress("a".repeat(1001)))).rejects.toMatchObject(tooLarge);
  });

  it.each([
    ["an announced length", { "content-length": 1001 }, "a"],
    ["a stream", {}, "a".repeat(1001)],
    ["a bomb", { "content-encoding": "gzip" }, gzipSync(Buffer.alloc(1_000_000))],
    [
      "data that expands to nothing",
      { "content-encoding": "gzip" },
      Buffer.concat(Array(200).fill(gzipSync(""))),
    ],
  ])("stops at %s without waiting for the end", async (_name, headers, start) => {
    const api = await loopbackApi((_request, response) => void response.writeHead(200, headers).write(start));
    await expect(testGuard().send(get(api.url, { maxBytes: 1000 }))).rejects.toMatchObject(tooLarge);
  });

  it.each([Buffer.from("plain text"), gzipSync("abc".repeat(99)).subarray(0, 15)])(
    "refuses broken gzip",
    async (bytes) => {
      const api = await encoded("gzip", bytes);
      await expect(testGuard().send(get(api.url))).rejects.toMatchObject({ kind: "unreadable", status: 200 });
    },
  );
});
