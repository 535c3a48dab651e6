import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { say } from "@patchbay/testing/operations";
import { API_KEY, argumentsOf, bookingTool } from "../engine/workload.ts";
import { alignRows, figure, verdict } from "../harness/figures.ts";
import { medianMs } from "../harness/median-ms.ts";
import { startProcess } from "../harness/start-process.ts";
import { withCleanUp } from "../harness/with-clean-up.ts";

const MAIN = fileURLToPath(new URL("../../../../apps/server/dist/main.mjs", import.meta.url));
const TARGET_MS = 300;

export function measureCli(): Promise<void> {
  return withCleanUp(async (onEnd) => {
    const cwd = mkdtempSync(join(tmpdir(), "patchbay-bench-"));
    onEnd(() => rmSync(cwd, { recursive: true }));
    const apiUrl = await startProcess<string>("engine/api", [], onEnd)();
    writeFileSync(join(cwd, "book.json"), JSON.stringify(bookingTool(apiUrl)));
    const operations = Array.from({ length: 200 }, (_, index) => say(`Line ${index}.`));
    writeFileSync(
      join(cwd, "long.json"),
      JSON.stringify({ name: "long", description: "Talks.", operations }),
    );

    const commands = {
      "Node, with nothing to do": ["--eval", "0"],
      "patchbay --help": [MAIN, "--help"],
      "patchbay check, the workload": [MAIN, "check", "book.json"],
      "patchbay check, 200 operations": [MAIN, "check", "long.json"],
      "patchbay run, the workload": [MAIN, "run", "book.json", "--args", JSON.stringify(argumentsOf(1))],
      "patchbay run, 200 operations": [MAIN, "run", "long.json"],
    };
    const env = { API_KEY, PATCHBAY_EGRESS_ALLOW: "127.0.0.1" };
    const rows = [["From start to exit", "median ms", `target ${TARGET_MS} ms`]];
    for (const [name, args] of Object.entries(commands)) {
      const ms = await medianMs(() => execFileSync(process.execPath, args, { cwd, env }));
      rows.push([name, figure(ms), verdict(ms < TARGET_MS)]);
    }
    console.log(alignRows(rows));
  });
}
