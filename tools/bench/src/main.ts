import { engineBenchmark } from "./engine/engine-benchmark.ts";
import { formatTable } from "./harness/format-table.ts";
import { runBenchmark } from "./harness/run-benchmark.ts";
import { templatesBenchmark } from "./templates/templates-benchmark.ts";

const benchmarks = [engineBenchmark, templatesBenchmark];

const names = benchmarks.map(({ name }) => name);
const wanted = process.argv.slice(2);
const unknown = wanted.find((name) => !names.includes(name));
if (unknown !== undefined) {
  console.error(`There is no benchmark '${unknown}'. Choose from: ${names.join(", ")}.`);
  process.exit(2);
}

console.log(`Node ${process.versions.node}, ${process.platform} ${process.arch}`);
for (const benchmark of benchmarks) {
  if (wanted.length > 0 && !wanted.includes(benchmark.name)) continue;
  console.log(`\n${formatTable(benchmark, await runBenchmark(benchmark))}`);
}
