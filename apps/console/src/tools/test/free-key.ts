import { hasResult, publishedKey, walkOperations, type Operation, type Store } from "@patchbay/definitions";
import { freeName } from "../../forms/free-name.ts";

export interface WrittenKey {
  step: string;
  store: Store;
  key: string;
}

export function keysWritten(operations: Operation[]): WrittenKey[] {
  return [...walkOperations(operations)].flatMap(({ operation, path }) => {
    const step = path.join(".");
    if (operation.kind === "set_variable")
      return { step, store: operation.config.store, key: operation.config.key };
    if (!hasResult(operation)) return [];
    return operation.publish_fields.map((field) => ({ step, store: field.store, key: publishedKey(field) }));
  });
}

/** The value's last name, with as many of the names before it as make it new: `id`, then `order_id`. */
export function freeKey(path: string, written: WrittenKey[]): string {
  const isTaken = (name: string): boolean => written.some(({ key }) => key === name);
  // An index makes a poor name, so `items.0` is offered as `items`.
  const names = path.split(".").flatMap((part) => (/^\d+$/.test(part) ? [] : part.replaceAll(/\W/g, "_")));
  const keys = names.map((_, index) => names.slice(-1 - index).join("_"));
  return keys.find((key) => !isTaken(key)) ?? freeName(keys[0] ?? "item", isTaken);
}
