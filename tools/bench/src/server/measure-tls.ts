import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { testCertificates } from "@patchbay/testing/test-certificates";
import { TestWorkspace } from "@patchbay/testing/test-workspace";
import { Pool } from "undici";
import { bookBare } from "../engine/book-bare.ts";
import { argumentsOf, bookingTool, verifyRun } from "../engine/workload.ts";
import type { OnEnd } from "../harness/benchmark.ts";
import { alignRows, figure, median, verdict } from "../harness/figures.ts";
import { startProcess } from "../harness/start-process.ts";
import { withCleanUp } from "../harness/with-clean-up.ts";
import { Caller, publishBooking } from "./booking-service.ts";
import { startDelayProxy } from "./start-delay-proxy.ts";
import { DATABASES, startPatchbay } from "./start-patchbay.ts";

const ROUND_TRIP_MS = 40;
const PAUSE_MS = 10_000;
const RUNS = 4;
const TARGET = 2;

interface Contender {
  name: string;
  run(): Promise<number>;
  times: number[];
}

export function measureTls(): Promise<void> {
  return withCleanUp(async (onEnd) => {
    const contenders = await startContenders(onEnd);
    for (let run = 0; run < RUNS; run++) {
      await sleep(PAUSE_MS);
      for (const contender of contenders) contender.times.push(await contender.run());
    }
    const rows = contenders.map(({ name, times: [first = NaN, ...later] }) => ({
      name,
      first,
      later: median(later),
    }));
    const peer = rows.at(-1) ?? { first: NaN, later: NaN };
    console.log(`Runs over TLS, ${PAUSE_MS / 1000} s apart, with a round trip of ${ROUND_TRIP_MS} ms`);
    console.log(
      alignRows([
        ["", "first run ms", "later runs ms"],
        ...rows.map(({ name, first, later }) => [name, figure(first), figure(later)]),
      ]),
    );
    for (const { name, first, later } of rows.slice(0, -1)) {
      const leads = [peer.first / first, peer.later / later];
      const isMet = leads.every((lead) => lead >= TARGET);
      console.log(
        `${name}: ${leads.map((lead) => `${lead.toFixed(2)}x`).join(" and ")} quicker. Target ${TARGET}x: ${verdict(isMet)}.`,
      );
    }
  });
}

async function startContenders(onEnd: OnEnd): Promise<Contender[]> {
  const { ca, ...tls } = await testCertificates("127.0.0.1");
  const folder = mkdtempSync(join(tmpdir(), "patchbay-bench-"));
  onEnd(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "ca.pem"), ca);
  const { port } = new URL(await startProcess<string>("engine/api", [JSON.stringify({ tls })], onEnd)());
  const apiUrl = `https://127.0.0.1:${await startDelayProxy(Number(port), ROUND_TRIP_MS, onEnd)}`;
  const directUrl = `https://127.0.0.1:${port}`;

  const contenders: Contender[] = [];
  for (const database of DATABASES) {
    const { server } = await startPatchbay(database, onEnd, { NODE_EXTRA_CA_CERTS: join(folder, "ca.pem") });
    const service = await publishBooking(server, apiUrl);
    await warmUp(new TestWorkspace(server), directUrl);
    const [caller, callId] = [new Caller(service), await service.startCall()];
    onEnd(() => caller.close());
    contenders.push({ name: `Patchbay, ${database}`, run: () => caller.book(callId), times: [] });
  }

  // No server in front of it and no work but the two requests, so any peer that connects this way takes longer.
  const unpooled = new Pool(apiUrl, { pipelining: 0, connect: { ca } });
  onEnd(() => unpooled.destroy());
  async function run(): Promise<number> {
    const [args, startedAt] = [argumentsOf(1), performance.now()];
    verifyRun(args, await bookBare(unpooled, args));
    return performance.now() - startedAt;
  }
  await run();
  return [...contenders, { name: "A new connection for each request", run, times: [] }];
}

/** So that a call's first run is not also the server's. It goes to another origin, and leaves no connection to ours. */
async function warmUp(workspace: TestWorkspace, apiUrl: string): Promise<void> {
  const tool = await workspace.tool([], { ...bookingTool(apiUrl), name: "warm_up" });
  const call = await workspace.call({ tools: [tool.ref] });
  for (let run = 0; run < 20; run++) await call.run(tool, argumentsOf(run));
}
