import type { ValuePath } from "@patchbay/templating";
import { readsOf, writesOf, type Read } from "../operations/operation-access.ts";
import { traitsOf } from "../operations/operation-traits.ts";
import type { Operation } from "../operations/operation.ts";
import { childListsOf } from "../operations/walk-operations.ts";

/** What is known of the stores just before an operation. */
export interface Known {
  /** For each key that was written: whether on every path that leads here. */
  tooldata: Map<string, boolean>;
  userdata: Map<string, boolean>;
  /** The secrets that `set_variable` copied into a `tooldata` key. */
  secretsIn: Map<string, string[]>;
}

export type FlowVisitor = (operation: Operation, path: ValuePath, known: Known) => void;

/** Visits each operation with what the operations before it have written. `known` changes after the visit. */
export function walkFlow(operations: Operation[], visit: FlowVisitor): void {
  walkList(
    operations,
    { path: [], known: { tooldata: new Map(), userdata: new Map(), secretsIn: new Map() } },
    visit,
  );
}

/** The secrets that a read gives, directly or through `tooldata`. */
export function secretsBehind({ root, key }: Read, known: Known): string[] {
  if (root === "secrets") return [key];
  return (root === "tooldata" && known.secretsIn.get(key)) || [];
}

/** Returns what is known after the list, or nothing if the run cannot get past it. */
function walkList(
  operations: Operation[],
  start: { path: ValuePath; known: Known },
  visit: FlowVisitor,
): Known | undefined {
  let known = structuredClone(start.known);
  let getsPast = true;
  for (const [index, operation] of operations.entries()) {
    const path = [...start.path, index];
    visit(operation, path, known);
    const { children, endsRun } = traitsOf(operation);
    if (children) {
      const ends = childListsOf(operation).flatMap(
        ([name, list]) => walkList(list, { path: [...path, name], known }, visit) ?? [],
      );
      if (!children.runsOne || operation.on_error === "continue") ends.push(known);
      if (ends.length === 0) getsPast = false;
      else known = ends.reduce(join);
    }
    recordWrites(operation, known);
    if (endsRun && operation.on_error === "abort") getsPast = false;
  }
  return getsPast ? known : undefined;
}

function recordWrites(operation: Operation, known: Known): void {
  if (operation.kind === "set_variable" && operation.config.store === "tooldata") {
    known.secretsIn.set(operation.config.key, [
      ...new Set(readsOf(operation).flatMap((read) => secretsBehind(read, known))),
    ]);
  }
  for (const { store, key } of writesOf(operation)) {
    known[store].set(key, operation.on_error === "abort" || known[store].get(key) === true);
  }
}

function join(left: Known, right: Known): Known {
  const onBoth = (a: boolean | undefined, b: boolean | undefined): boolean => a === true && b === true;
  return {
    tooldata: joinMaps(left.tooldata, right.tooldata, onBoth),
    userdata: joinMaps(left.userdata, right.userdata, onBoth),
    secretsIn: joinMaps(left.secretsIn, right.secretsIn, (a = [], b = []) => [...new Set([...a, ...b])]),
  };
}

function joinMaps<Value>(
  left: Map<string, Value>,
  right: Map<string, Value>,
  combine: (a: Value | undefined, b: Value | undefined) => Value,
): Map<string, Value> {
  return new Map(
    [...left.keys(), ...right.keys()].map((key) => [key, combine(left.get(key), right.get(key))]),
  );
}
