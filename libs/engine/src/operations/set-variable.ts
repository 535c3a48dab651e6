import { readsOf, type OperationOf } from "@patchbay/definitions";
import { compileValue } from "@patchbay/templating";
import { writeStores } from "../write-stores.ts";
import type { Runner } from "./runner.ts";

export function compileSetVariable(operation: OperationOf<"set_variable">): Runner {
  const { key, store } = operation.config;
  const render = compileValue(operation.config.value);
  const reads = readsOf(operation);
  return (run, step) => {
    writeStores(run, step, [{ store, key, value: render(run), carried: run.runSecrets.carriedBy(reads) }]);
    return undefined;
  };
}
