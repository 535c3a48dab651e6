import { once } from "node:events";
import { gzipSync } from "node:zlib";
import { loopbackApi } from "@patchbay/testing/loopback-api";
import { describe, expect, it } from "vitest";
import { NetworkError } from "./index.ts";
import { testGuard } from "./guard.test-helper.ts";

/** A response whose first event has been read, and the server's end of it. */
async function openStream(init) {
  let source;
  const api = await loopbackApi((_request, response) => void (source = response).write("first"));
  const reader = (await testGuard().fetch(api.url, init)).body
    .pipeThrough(new TextDecoderStream())
    .getReader();
  expect((await reader.read()).value).toBe("first");
  return { reader, source };
}

describe("fetch", () => {
  it("sends text and forms, on one connection", async () => {
    const api = await loopbackApi({ ok: true });
    const { fetch } = testGuard();
    const form = new FormData();
    form.set("file", new Blob(["audio"]), "a.wav");
    const request = new Request(`${api.url}/a?b=1`, { method: "PUT", body: "é", headers: { host: "other" } });
    expect(await (await fetch(request)).json()).toEqual({ ok: true });
    await (await fetch(api.url, { method: "POST", body: form })).text();

    expect(api.requests).toMatchObject([
      { method: "PUT", url: "/a?b=1", text: "é", headers: { host: `127.0.0.1:${api.port}` } },
      {
        text: expect.stringContaining("audio"),
        headers: { "content-type": expect.stringContaining("boundary=") },
      },
    ]);
    expect(api.connections).toBe(1);
  });

  it.each([204, 302])("returns a %i as it is", async (status) => {
    const api = await loopbackApi(
      (_request, response) => void response.writeHead(status, { location: "/b" }).end(),
    );
    const response = await testGuard().fetch(api.url, { redirect: "follow" });
    expect({
      status: response.status,
      location: response.headers.get("location"),
      text: await response.text(),
    }).toEqual({ status, location: "/b", text: "" });
    expect(api.requests).toHaveLength(1);
  });

  it("decompresses", async () => {
    const api = await loopbackApi(({ url }, response) => {
      response.setHeader("content-encoding", "gzip").end(url === "/" ? gzipSync("plain") : "broken");
    });
    const { fetch } = testGuard();
    expect(await (await fetch(api.url)).text()).toBe("plain");
    await expect((await fetch(`${api.url}/broken`)).text()).rejects.toMatchObject({ kind: "unreadable" });
  });

  it.each(["nope", "data:text/plain,a", "http://user:secret@api.invalid"])("refuses %s", async (url) => {
    await expect(testGuard().fetch(url)).rejects.toMatchObject({ kind: "invalid_url" });
  });

  it("streams", async () => {
    const { reader, source } = await openStream();
    source.end("second");
    expect((await reader.read()).value).toBe("second");
    expect((await reader.read()).done).toBe(true);
  });

  it("reports a stream that breaks", async () => {
    const { reader, source } = await openStream();
    source.destroy();
    await expect(reader.read()).rejects.toThrow(NetworkError);
  });

  it("hangs up when the reader cancels", async () => {
    const { reader, source } = await openStream();
    await Promise.all([once(source, "close"), reader.cancel()]);
    expect(source.writableEnded).toBe(false);
  });

  it("hangs up when the signal aborts in mid-stream", async () => {
    const controller = new AbortController();
    const { reader, source } = await openStream({ signal: controller.signal });
    const closed = once(source, "close");
    controller.abort();
    await expect(reader.read()).rejects.toBe(controller.signal.reason);
    await closed;
  });

  it("honours a signal before and during the lookup", async () => {
    const { fetch } = testGuard({ resolve: () => new Promise(() => {}) });
    await expect(fetch("http://slow.test", { signal: AbortSignal.abort() })).rejects.toMatchObject({
      name: "AbortError",
    });
    await expect(fetch("http://slow.test", { signal: AbortSignal.timeout(10) })).rejects.toMatchObject({
      name: "TimeoutError",
    });
  });
});
