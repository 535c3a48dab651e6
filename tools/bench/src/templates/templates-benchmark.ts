import type { Benchmark } from "../harness/benchmark.ts";
import { startProcess } from "../harness/start-process.ts";

export const templatesBenchmark: Benchmark = {
  title: "Templates: CPU to render a JSON body of six tokens",
  unit: "µs",
  rounds: 11,
  target: { lead: 2 },
  async start(onEnd) {
    const start = (name: string) => startProcess<number>(`templates/${name}`, [], onEnd);
    return [
      { name: "Patchbay", role: "ours", measure: start("patchbay") },
      { name: "Handlebars, precompiled", role: "peer", measure: start("peers/handlebars") },
      { name: "A closure that escapes nothing", role: "floor", measure: start("closure") },
    ];
  },
};
