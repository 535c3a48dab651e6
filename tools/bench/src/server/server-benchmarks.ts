import { randomUUID } from "node:crypto";
import type { Benchmark, Contender, OnEnd, Round } from "../harness/benchmark.ts";
import { median, percentile } from "../harness/figures.ts";
import { cpuMicrosecondsOf } from "../harness/process-usage.ts";
import { startProcess } from "../harness/start-process.ts";
import { Caller, publishBooking, type BookingService } from "./booking-service.ts";
import { DATABASES, startPatchbay } from "./start-patchbay.ts";

export const throughputBenchmark: Benchmark = {
  title: "POST /v1/calls/{id}/tools/{name}: time per run, 32 connections with a call each",
  unit: "µs",
  rounds: 9,
  target: { lead: 2 },
  start: (onEnd) =>
    startContenders({ connections: 32, runs: 3200, onEnd }, ({ times, elapsedMs, cpu }) => ({
      cost: (elapsedMs * 1000) / times.length,
      also: { "runs a second": (times.length * 1000) / elapsedMs, "CPU µs a run": cpu / times.length },
    })),
};

export const latencyBenchmark: Benchmark = {
  title: "POST /v1/calls/{id}/tools/{name}: time to the answer, one connection",
  unit: "ms",
  rounds: 7,
  target: { under: 5 },
  start: (onEnd) =>
    startContenders({ connections: 1, runs: 400, onEnd }, ({ times }) => ({
      cost: median(times),
      also: { "p99 ms": percentile(times, 99) },
    })),
};

interface Load {
  connections: number;
  /** In a round. */
  runs: number;
  onEnd: OnEnd;
}

type Summarize = (round: { times: number[]; elapsedMs: number; cpu: number }) => Round;

async function startContenders(
  { connections, runs, onEnd }: Load,
  summarize: Summarize,
): Promise<Contender[]> {
  const apiUrl = await startProcess<string>("engine/api", [], onEnd)();

  async function load(service: BookingService, pids: number[]): Promise<Contender["measure"]> {
    const callIds = await Promise.all(Array.from({ length: connections }, () => service.startCall()));
    return async () => {
      const times: number[] = [];
      const [cpuBefore, startedAt] = [cpuMicrosecondsOf(pids), performance.now()];
      await Promise.all(
        callIds.map(async (callId) => {
          const caller = new Caller(service);
          while (times.length < runs) times.push(await caller.book(callId));
          await caller.close();
        }),
      );
      const elapsedMs = performance.now() - startedAt;
      return summarize({ times, elapsedMs, cpu: cpuMicrosecondsOf(pids) - cpuBefore });
    };
  }

  async function loadOther(name: string): Promise<Contender["measure"]> {
    const { url, pid } = await startProcess<{ url: string; pid: number }>(name, [apiUrl], onEnd)();
    return load({ url, key: "", startCall: async () => randomUUID() }, [pid]);
  }

  const contenders: Contender[] = [];
  for (const database of DATABASES) {
    const { server, pids } = await startPatchbay(database, onEnd);
    const measure = await load(await publishBooking(server, apiUrl), pids);
    contenders.push({ name: `Patchbay, ${database}`, role: "ours", measure });
  }
  return [
    ...contenders,
    { name: "Node-RED, storing nothing", role: "peer", measure: await loadOther("server/peers/node-red") },
    { name: "Fastify and undici", role: "floor", measure: await loadOther("server/fastify") },
  ];
}
