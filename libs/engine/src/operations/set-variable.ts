import { readsOf, type OperationOf } from "@patchbay/definitions";
import {
  compileValue,
  findTokens,
  isBlank,
  mayBeMissing,
  parseTemplate,
  resolveToken,
  wholeTokenOf,
  type Token,
} from "@patchbay/templating";
import type { JsonValue } from "@patchbay/json";
import { writeStores } from "../write-stores.ts";
import type { Runner } from "./runner.ts";

export function compileSetVariable(operation: OperationOf<"set_variable">): Runner {
  const { key, store, value } = operation.config;
  const render = compileValue(value);
  const reads = readsOf(operation);
  const tokens = Array.from(findTokens(value), ({ token }) => token);
  const needed =
    store === "tooldata" && !wholeTokenOf(value) ? tokens.filter((token) => !mayBeMissing(token)) : [];
  const isOnlyTokens = hasOnlyTokens(value);
  return (run, step) => {
    // An argument that was left out must not erase what is known.
    if (isOnlyTokens && tokens.every((token) => resolveToken(token, run) === undefined)) return undefined;
    const gap: Token | undefined =
      needed.find((token) => isBlank(resolveToken(token, run))) ?? run.findGap(reads);
    writeStores(run, step, [
      { store, key, value: render(run), gap, carried: run.runSecrets.carriedBy(reads) },
    ]);
    return undefined;
  };
}

/** One token, or several with white space between them, as a first and a last name are. */
function hasOnlyTokens(value: JsonValue): boolean {
  const parts = typeof value === "string" ? parseTemplate(value) : [];
  return (
    parts.some((part) => typeof part === "object") &&
    parts.every((part) => typeof part === "object" || part.trim() === "")
  );
}
