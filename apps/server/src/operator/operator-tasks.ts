import type { Accounts } from "@patchbay/accounts";
import type { Catalog } from "@patchbay/catalog";
import { snapshotEmbedded, type Database } from "@patchbay/persistence";
import { createKey } from "./create-key.ts";

export interface OperatorContext {
  database: Database;
  accounts: Accounts;
  catalog: Catalog;
}

/**
 * What whoever holds the data may do with no API key. A task is `(context, input) => result`, where input and
 * result are JSON, and it refuses with a `PatchbayError`. A command calls it through `runOperatorTask`.
 */
const operatorTasks = {
  createKey,
  snapshot: ({ database }: OperatorContext, folders: { from: string; to: string }): Promise<void> =>
    snapshotEmbedded(database, folders),
};

export type OperatorTasks = typeof operatorTasks;
export type TaskName = keyof OperatorTasks;

export function performTask(context: OperatorContext, name: string, input: unknown): Promise<unknown> {
  if (!Object.hasOwn(operatorTasks, name))
    throw new Error(`The running server has no task '${name}'. Restart it with this version of Patchbay.`);
  return operatorTasks[name as TaskName](context, input as never);
}
