import { once } from "node:events";
import { connect as connectTcp } from "node:net";
import { setImmediate as nextTurn } from "node:timers/promises";
import { loopbackApi } from "@patchbay/testing/loopback-api";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { MAX_POOLED_ORIGINS } from "./create-network-guard.ts";
import { get, testGuard } from "./guard.test-helper.ts";

const nextConnection = async (api) => (await once(api.server, "connection"))[0];

/** A guard, and the client's end of each connection that it opens. */
function watchedGuard() {
  const sockets = [];
  const guard = testGuard({
    connect: (address, port) => sockets[sockets.push(connectTcp(port, address)) - 1],
  });
  return { guard, sockets };
}

describe("pooling", () => {
  it("sends one request after another on one connection", async () => {
    const api = await loopbackApi();
    const guard = testGuard();
    for (let count = 0; count < 5; count++) await guard.send(get(api.url));
    expect(api.connections).toBe(1);
  });

  it("never puts a request behind one that is unanswered", async () => {
    const api = await loopbackApi(({ url }) => (url === "/slow" ? undefined : {}));
    const guard = testGuard();
    guard.send(get(api.url, { path: "/slow" })).catch(() => {});
    expect((await guard.send(get(api.url))).status).toBe(200);
  });

  it("goes on after an endpoint closes each connection", async () => {
    const api = await loopbackApi(
      (_request, response) => void response.setHeader("connection", "close").end(),
    );
    const guard = testGuard();
    for (let count = 0; count < 3; count++) await guard.send(get(api.url, { method: "POST" }));
    expect({ requests: api.requests.length, connections: api.connections }).toEqual({
      requests: 3,
      connections: 3,
    });
  });

  it("drops an idle connection before the endpoint does", async () => {
    const api = await loopbackApi();
    api.server.keepAliveTimeout = 2000;
    const { guard, sockets } = watchedGuard();
    await guard.send(get(api.url));
    await new Promise((resolve) => sockets[0].once("close", resolve));
    expect(sockets[0].errored.message).toBe("socket idle timeout");
  });

  it("gives up the least used origin when there are too many", async () => {
    const [busy, quiet] = await Promise.all([loopbackApi(), loopbackApi()]);
    const guard = testGuard({ resolve: async () => [] });
    for (const api of [busy, quiet, busy]) await guard.send(get(api.url));
    for (let count = 1; count < MAX_POOLED_ORIGINS; count++) guard.warm(`http://host-${count}.test`);
    for (const api of [busy, quiet]) await guard.send(get(api.url));
    expect({ busy: busy.connections, quiet: quiet.connections }).toEqual({ busy: 1, quiet: 2 });
  });
});

describe("warm", () => {
  it("opens the one connection that the next request uses", async () => {
    const api = await loopbackApi();
    const guard = testGuard();
    for (const origin of [api.url, api.url, "not a URL"]) guard.warm(origin);
    await nextConnection(api);
    expect(api.requests).toEqual([]);
    await guard.send(get(api.url));
    guard.warm(api.url);
    await guard.send(get(api.url));
    expect(api.connections).toBe(1);
  });

  it("replaces a connection that the endpoint gives up on", async () => {
    const api = await loopbackApi();
    const guard = testGuard();
    guard.warm(api.url);
    (await nextConnection(api)).end("HTTP/1.1 408 Request Timeout\r\n\r\n");
    await nextConnection(api);
    expect((await guard.send(get(api.url))).status).toBe(200);
    api.server.closeAllConnections();
    await nextConnection(api);
    expect(api.connections).toBe(3);
  });

  it("leaves alone an endpoint that keeps hanging up", async () => {
    const api = await loopbackApi();
    api.server.on("connection", (socket) => socket.end());
    const { guard, sockets } = watchedGuard();
    guard.warm(api.url);
    await vi.waitUntil(() => sockets.length >= 3 && sockets.every((socket) => socket.closed), 10_000);
    expect(sockets).toHaveLength(3);
  });

  it("stops two minutes after the last use", async () => {
    const api = await loopbackApi();
    const { guard, sockets } = watchedGuard();
    guard.warm(api.url);
    await guard.send(get(api.url));
    vi.setSystemTime(Date.now() + 121_000);
    onTestFinished(() => void vi.useRealTimers());
    api.server.closeAllConnections();
    await new Promise((resolve) => sockets[0].once("close", resolve));
    await nextTurn();
    expect(sockets).toHaveLength(1);
  });
});
