import { existsSync } from "node:fs";
import { join } from "node:path";
import { CommandError } from "../cli/command-error.ts";
import { locateDatabase } from "../locate-database.ts";
import { askRunningServer } from "./operator-socket.ts";
import type { OperatorTasks, TaskName } from "./operator-tasks.ts";

/** Runs a task in the server that has the embedded database open or, if none has, in this process. */
export async function runOperatorTask<Name extends TaskName>(
  name: Name,
  input: Parameters<OperatorTasks[Name]>[1],
  { upgrade = true } = {},
): Promise<Awaited<ReturnType<OperatorTasks[Name]>>> {
  type Result = Awaited<ReturnType<OperatorTasks[Name]>>;
  const location = locateDatabase(process.env);
  if ("dataDir" in location) {
    assertHasDatabase(location.dataDir);
    const answer = await askRunningServer(location.dataDir, name, input);
    if (answer && "error" in answer) throw new CommandError(answer.error);
    if (answer) return answer.result as Result;
  }
  const { performAlone } = await import("./perform-alone.ts");
  return (await performAlone(name, input, { upgrade })) as Result;
}

/** In the wrong folder, opening would quietly make a second database. */
export function assertHasDatabase(dataDir: string): void {
  if (existsSync(join(dataDir, "database"))) return;
  throw new CommandError(
    `There is no database in ${dataDir}. Run this where you run 'patchbay serve', or set PATCHBAY_DATA_DIR.`,
  );
}
