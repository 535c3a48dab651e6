import type { ValuePath } from "@patchbay/templating";
import type { Operation } from "./operation.ts";

export interface PlacedOperation {
  operation: Operation;
  /** As in a trace: `[2, "else", 0]`. */
  path: ValuePath;
  isLast: boolean;
}

/** Every operation of a tree, in the order in which it is written. */
export function* walkOperations(operations: Operation[], parent: ValuePath = []): Generator<PlacedOperation> {
  for (const [index, operation] of operations.entries()) {
    const path = [...parent, index];
    yield { operation, path, isLast: index === operations.length - 1 };
    if (operation.kind !== "if") continue;
    yield* walkOperations(operation.then, [...path, "then"]);
    yield* walkOperations(operation.else, [...path, "else"]);
  }
}
