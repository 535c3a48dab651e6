import { execFileSync } from "node:child_process";
import { API_KEY, argumentsOf, bookingTool } from "../engine/workload.ts";
import { alignRows, figure, verdict } from "../harness/figures.ts";
import { medianMs } from "../harness/median-ms.ts";
import { startProcess } from "../harness/start-process.ts";
import { withCleanUp } from "../harness/with-clean-up.ts";
import { startCommandLine } from "./start-command-line.ts";

const TARGET_MS = 300;

export function measureCli(): Promise<void> {
  return withCleanUp(async (onEnd) => {
    const cli = startCommandLine({ API_KEY }, onEnd);
    cli.write("book.json", bookingTool(await startProcess<string>("engine/api", [], onEnd)()));
    const commands = {
      "Node, with nothing to do": () => execFileSync(process.execPath, ["--eval", "0"], { env: {} }),
      "patchbay --help": () => cli.patchbay("--help"),
      "patchbay check, the workload": () => cli.patchbay("check", "book.json"),
      "patchbay run, the workload": () =>
        cli.patchbay("run", "book.json", "--args", JSON.stringify(argumentsOf(1))),
    };
    const rows = [["From start to exit", "median ms", `target ${TARGET_MS} ms`]];
    for (const [name, command] of Object.entries(commands)) {
      const ms = await medianMs(command);
      rows.push([name, figure(ms), verdict(ms < TARGET_MS)]);
    }
    console.log(alignRows(rows));
  });
}
