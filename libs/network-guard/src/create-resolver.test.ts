import { createSocket } from "node:dgram";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { createResolver } from "./create-resolver.ts";

const RECORD_A = 1;

/** A resolver whose name server knows every name as loopback, but ignores `slow` names and AAAA for `old` ones. */
async function loopbackResolver(hosts = "") {
  const server = createSocket("udp4").on("message", (query, { port, address }) => {
    const questionEnd = query.indexOf(0, 12) + 5;
    const type = query.readUInt16BE(questionEnd - 4);
    const name = query.toString("latin1", 12, questionEnd).toLowerCase();
    if (name.includes("slow") || (name.includes("old") && type !== RECORD_A)) return;
    const data = type === RECORD_A ? [127, 0, 0, 9] : [...Array(15).fill(0), 1];
    const header = [...query.subarray(0, 2), 0x81, 0x80, 0, 1, 0, 1, 0, 0, 0, 0];
    const answer = [0xc0, 12, 0, type, 0, 1, 0, 0, 0, 0, 0, data.length, ...data];
    server.send(Buffer.from([...header, ...query.subarray(12, questionEnd), ...answer]), port, address);
  });
  await once(server.bind(0, "127.0.0.1"), "listening");
  const folder = await mkdtemp(join(tmpdir(), "patchbay-hosts-"));
  onTestFinished(async () => {
    server.close();
    await rm(folder, { recursive: true });
  });
  await writeFile(join(folder, "hosts"), hosts);
  return createResolver({
    retryAfterMs: 500,
    hostsFile: join(folder, "hosts"),
    servers: [`127.0.0.1:${server.address().port}`],
  });
}

describe("createResolver", () => {
  it("returns both families, or the one that answers", async () => {
    const resolve = await loopbackResolver();
    expect(await resolve("api.test")).toEqual(["127.0.0.9", "::1"]);
    expect(await resolve("old.test")).toEqual(["127.0.0.9"]);
  });

  it("reads the hosts file first, and keeps reserved names out of DNS", async () => {
    const resolve = await loopbackResolver(
      "# 127.0.0.2 crm\n127.0.0.3\tother CRM # ours\r\n127.0.0.4 crm2\n",
    );
    expect(await resolve("crm")).toEqual(["127.0.0.3"]);
    expect(await resolve("app.localhost.")).toEqual(["127.0.0.1"]);
    expect(await resolve("api.invalid")).toEqual([]);
  });

  it("answers one name while many others hang", async () => {
    const resolve = await loopbackResolver();
    const slow = Array.from({ length: 20 }, (_, index) => resolve(`slow-${index}.test`));
    expect(await Promise.race([...slow, resolve("api.test")])).toEqual(["127.0.0.9", "::1"]);
    // Waited for, so that no retry goes to a port that is no longer this test's.
    expect((await Promise.all(slow)).flat()).toEqual([]);
  });
});
