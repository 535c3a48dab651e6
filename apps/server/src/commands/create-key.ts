import type { KeyRequest } from "../operator/create-key.ts";
import { runOperatorTask } from "../operator/run-operator-task.ts";

export async function createKey({ json, ...request }: KeyRequest & { json?: boolean }): Promise<void> {
  const created = await runOperatorTask("createKey", request);
  if (json) return console.log(JSON.stringify(created, null, 2));
  console.error(
    `A new ${created.role} key for the workspace '${created.workspace.name}'. It is shown only this once.`,
  );
  // Alone on standard output, for `$(patchbay keys create)`.
  console.log(created.key);
}
