import type { ValuePath } from "@patchbay/templating";
import { traitsOf, type ChildField } from "./operation-traits.ts";
import type { Operation } from "./operation.ts";

export interface PlacedOperation {
  operation: Operation;
  /** As in a trace: `[2, "else", 0]`. */
  path: ValuePath;
  isLast: boolean;
}

/** The lists that an operation holds, each under its name in a path. All that descends into a tree asks here. */
export function childListsOf(operation: Operation): [name: ChildField, operations: Operation[]][] {
  const lists = operation as Operation & Record<ChildField, Operation[]>;
  return traitsOf(operation).children?.fields.map((field) => [field, lists[field]]) ?? [];
}

/** The same lists, each one changed, by name. */
export function mapChildLists<Mapped>(
  operation: Operation,
  map: (operations: Operation[], name: ChildField) => Mapped,
): Record<string, Mapped> {
  return Object.fromEntries(childListsOf(operation).map(([name, list]) => [name, map(list, name)]));
}

/** Every operation of a tree, in the order in which it is written. */
export function* walkOperations(operations: Operation[], parent: ValuePath = []): Generator<PlacedOperation> {
  for (const [index, operation] of operations.entries()) {
    const path = [...parent, index];
    yield { operation, path, isLast: index === operations.length - 1 };
    for (const [name, list] of childListsOf(operation)) yield* walkOperations(list, [...path, name]);
  }
}
