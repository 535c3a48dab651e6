import { readsOf, type OperationOf } from "@patchbay/definitions";
import { compileValue, resolveToken, wholeTokenOf } from "@patchbay/templating";
import { writeStores } from "../write-stores.ts";
import type { Runner } from "./runner.ts";

export function compileSetVariable(operation: OperationOf<"set_variable">): Runner {
  const { key, store, value } = operation.config;
  const render = compileValue(value);
  const token = wholeTokenOf(value);
  const reads = readsOf(operation);
  return (run, step) => {
    // An argument that was left out must not erase what is known.
    if (token && resolveToken(token, run) === undefined) return undefined;
    writeStores(run, step, [{ store, key, value: render(run), carried: run.runSecrets.carriedBy(reads) }]);
    return undefined;
  };
}
