import { once } from "node:events";
import { connect as connectTcp, Socket } from "node:net";
import { loopbackApi } from "@patchbay/testing/loopback-api";
import { testCertificates } from "@patchbay/testing/test-certificates";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { get, testGuard } from "./guard.test-helper.ts";

/** A guard with no allow list, whose connector opens no socket. */
function offlineGuard(resolve = async () => []) {
  const connect = vi.fn(() => new Socket().destroy(new Error("offline")));
  const guard = testGuard({ allow: "", resolve, connect });
  return { guard, dialled: () => connect.mock.calls.map(([address]) => address) };
}

const forbidden = (address) => ({
  kind: "forbidden",
  message: `destination ${address} is not allowed (private/internal): only the server's operator can open it, with PATCHBAY_EGRESS_ALLOW`,
  sent: false,
});

describe("vetting", () => {
  it.each([
    ["http://10.0.0.5", "10.0.0.5"],
    ["http://2130706433", "127.0.0.1"],
    ["http://0x7f.1", "127.0.0.1"],
    ["https://0177.0.0.1.", "127.0.0.1"],
    ["http://[::ffff:127.0.0.1]", "::ffff:7f00:1"],
  ])("refuses %s, by send and by fetch", async (origin, address) => {
    const { guard, dialled } = offlineGuard();
    guard.warm(origin);
    await expect(guard.send(get(origin))).rejects.toMatchObject(forbidden(address));
    await expect(guard.fetch(origin)).rejects.toMatchObject(forbidden(address));
    expect(dialled()).toEqual([]);
  });

  it("refuses a host with one bad address among good ones", async () => {
    const { guard, dialled } = offlineGuard(async () => ["1.1.1.1", "fd00::1", "8.8.8.8"]);
    await expect(guard.send(get("http://api.test"))).rejects.toMatchObject(forbidden("fd00::1"));
    expect(dialled()).toEqual([]);
  });

  it("dials the answer that it vetted, and vets the next one too", async () => {
    const answers = [["2606:4700::1111", "1.1.1.1"], ["10.0.0.5"]];
    const { guard, dialled } = offlineGuard(async () => answers.shift());
    await expect(guard.send(get("http://api.test"))).rejects.toMatchObject({ kind: "unreachable" });
    await expect(guard.send(get("http://api.test"))).rejects.toMatchObject(forbidden("10.0.0.5"));
    expect(dialled()).toEqual(["2606:4700::1111", "1.1.1.1"]);
  });

  it.each([async () => [], () => Promise.reject(new Error("SERVFAIL"))])(
    "names a host with no answer",
    async (resolve) => {
      await expect(offlineGuard(resolve).guard.send(get("https://api.test:8443"))).rejects.toMatchObject({
        kind: "unresolved",
        message: "could not resolve host 'api.test'",
      });
    },
  );
});

describe("dialling", () => {
  it("moves on from an address that does not answer", async () => {
    const api = await loopbackApi();
    const silent = new Socket();
    const guard = testGuard({
      allow: "api.test",
      resolve: async () => ["::1", "127.0.0.1"],
      connect: (address, port) => (address === "::1" ? silent : connectTcp(port, address)),
    });
    expect((await guard.send(get(`http://api.test:${api.port}`))).status).toBe(200);
    expect(silent.destroyed).toBe(true);
  });

  it("reaches an alias at its own port, and opens nothing else", async () => {
    const api = await loopbackApi();
    const guard = testGuard({
      allow: "",
      aliases: { "clinic.test": { address: "127.0.0.1", port: api.port } },
    });
    await guard.send(get("http://clinic.test"));
    await expect(guard.send(get(api.url))).rejects.toMatchObject(forbidden("127.0.0.1"));
    expect(api.requests).toMatchObject([{ headers: { host: "clinic.test" } }]);
  });

  it("ignores proxy variables", async () => {
    const [api, proxy] = await Promise.all([loopbackApi(), loopbackApi()]);
    for (const name of ["HTTP_PROXY", "http_proxy", "ALL_PROXY"]) vi.stubEnv(name, proxy.url);
    for (const name of ["NO_PROXY", "no_proxy"]) vi.stubEnv(name, "");
    onTestFinished(() => void vi.unstubAllEnvs());
    await testGuard().send(get(api.url));
    expect({ direct: api.connections, proxied: proxy.connections }).toEqual({ direct: 1, proxied: 0 });
  });
});

describe("TLS", async () => {
  const tls = await testCertificates("api.test");
  const resolve = async () => ["127.0.0.1"];

  it("uses the original name for Host, SNI and the certificate", async () => {
    const api = await loopbackApi((_request, response) => response.socket.servername, { tls });
    const guard = testGuard({ resolve, ca: tls.ca });
    const origin = `https://api.test:${api.port}`;
    guard.warm(origin);
    await once(api.server, "secureConnection");
    expect((await guard.send(get(origin))).body.toString()).toBe('"api.test"');
    expect(await (await guard.fetch(origin)).json()).toBe("api.test");
    expect(api.requests[0].headers.host).toBe(`api.test:${api.port}`);
    expect(api.connections).toBe(1);
  });

  it.each([
    ["other.test", tls.ca, "does not match"],
    ["127.0.0.1", tls.ca, "does not match"],
    ["api.test", undefined, "self-signed certificate"],
  ])("sends nothing to %s on a certificate that fails", async (host, ca, problem) => {
    const api = await loopbackApi({}, { tls });
    await expect(testGuard({ resolve, ca }).send(get(`https://${host}:${api.port}`))).rejects.toMatchObject({
      kind: "unreachable",
      message: expect.stringContaining(problem),
      sent: false,
    });
    expect(api.requests).toEqual([]);
  });

  it("fails an exchange under way when the guard closes", async () => {
    const api = await loopbackApi(() => undefined, { tls });
    const guard = testGuard({ resolve, ca: tls.ca });
    const pending = guard.send(get(`https://api.test:${api.port}`));
    await api.nextRequest();
    await guard.close();
    await expect(pending).rejects.toMatchObject({ kind: "unreachable", sent: true });
  });
});
