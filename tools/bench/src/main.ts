import { loadavg } from "node:os";
import { engineBenchmark } from "./engine/engine-benchmark.ts";
import type { Benchmark } from "./harness/benchmark.ts";
import { formatTable } from "./harness/format-table.ts";
import { runBenchmark } from "./harness/run-benchmark.ts";
import { measureLoad } from "./server/measure-load.ts";
import { latencyBenchmark, throughputBenchmark } from "./server/server-benchmarks.ts";
import { measureTls } from "./server/measure-tls.ts";
import { templatesBenchmark } from "./templates/templates-benchmark.ts";
import { AUTHORING_JOBS } from "./wide/jobs/authoring-jobs.ts";
import { BATCH_JOBS } from "./wide/jobs/batch-jobs.ts";
import { RUN_JOBS } from "./wide/jobs/run-jobs.ts";
import { measureCli } from "./wide/measure-cli.ts";
import { measureLists } from "./wide/measure-lists.ts";
import { measureWide } from "./wide/measure-wide.ts";

const compare = (benchmark: Benchmark) => async () =>
  console.log(formatTable(benchmark, await runBenchmark(benchmark)));

const USUAL: Record<string, () => Promise<unknown>> = {
  engine: compare(engineBenchmark),
  templates: compare(templatesBenchmark),
  server: compare(throughputBenchmark),
  latency: compare(latencyBenchmark),
  tls: measureTls,
  load: () => measureLoad({ seconds: 20, databases: ["embedded", "PostgreSQL"] }),
  wide: () => measureWide(RUN_JOBS),
  authoring: () => measureWide(AUTHORING_JOBS),
  batch: () => measureWide(BATCH_JOBS),
  cli: measureCli,
  lists: () => measureLists({ runsPerCall: 1 }),
  conversation: () => import("./conversation/measure-conversation.ts"),
};
/** These take many minutes, so they run only by name. */
const LONG: typeof USUAL = {
  million: () => measureLists({ runsPerCall: 10 }),
  soak: () => measureLoad({ seconds: 600, databases: ["embedded"] }),
};

const benchmarks = { ...USUAL, ...LONG };
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(USUAL);
const unknown = wanted.find((name) => !Object.hasOwn(benchmarks, name));
if (unknown !== undefined) {
  console.error(`There is no benchmark '${unknown}'. Choose from: ${Object.keys(benchmarks).join(", ")}.`);
  process.exit(2);
}

console.log(`Node ${process.versions.node}, ${process.platform} ${process.arch}`);
for (const name of wanted) {
  console.log(`\n# ${name}, from a load average of ${loadavg()[0]?.toFixed(1)}`);
  await benchmarks[name]?.();
}
