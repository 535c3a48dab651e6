import type { Field, Provenance, UserdataPatch } from "@patchbay/definitions";
import { memberBytes } from "@patchbay/engine";
import { setMember, type JsonObject } from "@patchbay/json";
import { sharedNow } from "@patchbay/persistence";

let lastWriteTime = 0;

/** Later than any write of this process, and than `after`, even if that came from a clock that is ahead. */
export function nextWriteTime(after = 0): number {
  lastWriteTime = Math.max(Math.floor(sharedNow() * 1000), lastWriteTime + 1);
  return Math.max(lastWriteTime, after + 1);
}

export type Writer = Provenance & {
  /** Tells the keys that must never reach the contact record. */
  isCallOnly?: (key: string) => boolean;
  /** The keys whose values only stand in for one that was not found. */
  defaultKeys?: string[] | undefined;
};

/** The fields that a patch makes on top of `current`. A key that is both set and unset is unset. */
export function toFields(
  { set = {}, unset = [] }: UserdataPatch,
  { isCallOnly, defaultKeys, ...provenance }: Writer,
  current: ReadonlyMap<string, Field>,
): Field[] {
  const fields = new Map<string, Field>();
  const stamp = (key: string): Omit<Field, "key" | "value"> => ({
    written_at: nextWriteTime(current.get(key)?.written_at),
    ...provenance,
    ...(isCallOnly?.(key) && { call_only: true }),
    ...(defaultKeys?.includes(key) && defaultOver(current.get(key))),
  });
  for (const [key, value] of Object.entries(set)) fields.set(key, { key, value, ...stamp(key) });
  for (const key of unset) fields.set(key, { key, ...stamp(key) });
  return [...fields.values()];
}

function defaultOver(current: Field | undefined): Pick<Field, "is_default" | "hidden"> {
  const hidden = current?.is_default ? current.hidden : current;
  return hidden && !hidden.loaded ? { is_default: true, hidden } : { is_default: true };
}

/** Whether the call's own request seeded this key, or its page wrote it. */
export function isPageKey({ origin, loaded, page_key }: Field): boolean {
  return !loaded && (origin === "request" || origin === "page" || page_key === true);
}

export function byKey(fields: Field[]): Map<string, Field> {
  return new Map(fields.map((field) => [field.key, field]));
}

export function toValues(fields: Iterable<Field>): JsonObject {
  const values: JsonObject = {};
  for (const { key, value } of fields) if (value !== undefined) setMember(values, key, value);
  return values;
}

export function fieldBytes(field: Field | undefined): number {
  return field ? memberBytes(field.key, field.value) : 0;
}

/** A removed key stays as a marker, which takes the room of a `0`. */
export function storedBytes(field: Field | undefined): number {
  return field ? memberBytes(field.key, field.value === undefined ? 0 : field.value) : 0;
}

/** The length of the JSON text of the fields' values: two braces, less the last comma. */
export function totalBytes(fields: Iterable<Field>): number {
  let bytes = 1;
  for (const field of fields) bytes += fieldBytes(field);
  return bytes;
}

/** The fields to leave out, those written longest ago first, so that the others fit in `maxBytes`. */
export function oldestBeyond(fields: Field[], maxBytes: number): Field[] {
  let excess = totalBytes(fields) - maxBytes;
  if (excess <= 0) return [];
  const beyond: Field[] = [];
  for (const field of fields
    .filter(({ value }) => value !== undefined)
    .sort((a, b) => a.written_at - b.written_at)) {
    if (excess <= 0) break;
    beyond.push(field);
    excess -= fieldBytes(field);
  }
  return beyond;
}
