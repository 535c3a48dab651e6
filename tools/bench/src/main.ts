import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { engineBenchmark } from "./engine/engine-benchmark.ts";
import { formatTable } from "./harness/format-table.ts";
import { runBenchmark } from "./harness/run-benchmark.ts";
import { templatesBenchmark } from "./templates/templates-benchmark.ts";

const benchmarks = [engineBenchmark, templatesBenchmark];

const names = [...benchmarks.map(({ name }) => name), "conversation"];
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

// It has budgets in place of peers, and runs from source, where the test helpers find their files.
if (wanted.length === 0 || wanted.includes("conversation")) {
  const script = fileURLToPath(new URL("../src/conversation/measure-conversation.ts", import.meta.url));
  execFileSync(process.execPath, ["--import", "tsx", script], { stdio: "inherit" });
}
