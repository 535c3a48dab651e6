import type { Benchmark } from "../harness/benchmark.ts";
import { startProcess } from "../harness/start-process.ts";

export const engineBenchmark: Benchmark = {
  title: "Engine in process: CPU per run, 32 at once",
  unit: "µs",
  rounds: 11,
  target: { lead: 3 },
  async start(onEnd) {
    const apiUrl = await startProcess<string>("engine/api", [], onEnd)();
    const start = (name: string) => startProcess<number>(`engine/${name}`, [apiUrl], onEnd);
    return [
      { name: "Patchbay", role: "ours", measure: start("patchbay") },
      { name: "AI SDK tool() with fetch", role: "peer", measure: start("peers/ai-sdk") },
      { name: "axios with a guard and Liquid", role: "peer", measure: start("peers/axios") },
      { name: "undici", role: "floor", measure: start("undici") },
    ];
  },
};
