import { MAX_USERDATA_BYTES, type Field, type NewContactChange } from "@patchbay/definitions";
import { jsonEquals } from "@patchbay/json";
import { byKey, oldestBeyond, storedBytes } from "./fields.ts";

export interface MergedRecord {
  fields: Field[];
  changes: NewContactChange[];
  evictedKeys: string[];
}

// An unset key is remembered only to beat earlier writes of calls that are still open.
const MAX_UNSET_KEYS = 1000;

/** Applies writes to a record. For each key the later write wins, in whatever order the calls end. */
export function mergeRecord(record: Field[], writes: Field[]): MergedRecord {
  const merged = byKey(record);
  const changes: NewContactChange[] = [];
  const apply = (write: Field, kind: NewContactChange["kind"]): void => {
    const { key, value, origin, tool_name, call_id } = write;
    const before = merged.get(key)?.value;
    merged.set(key, write);
    const isSame = before === undefined || value === undefined ? before === value : jsonEquals(before, value);
    if (!isSame) changes.push({ key, kind, old_value: before, new_value: value, origin, tool_name, call_id });
  };

  for (const write of writes) {
    if (winsOver(write, merged.get(write.key))) apply(write, write.value === undefined ? "unset" : "set");
  }
  const evicted = oldestBeyond([...merged.values()], MAX_USERDATA_BYTES);
  for (const field of evicted) apply({ ...field, value: undefined }, "evicted");

  const unset = [...merged.values()]
    .filter(({ value }) => value === undefined)
    .sort((a, b) => b.written_at - a.written_at);
  let room = MAX_USERDATA_BYTES;
  for (const [index, field] of unset.entries())
    if (index >= MAX_UNSET_KEYS || (room -= storedBytes(field)) < 0) merged.delete(field.key);
  return { fields: [...merged.values()], changes, evictedKeys: evicted.map(({ key }) => key) };
}

/** A default is no news about the person: it fills a gap, and gives way to a value of any age. */
function winsOver(write: Field, current: Field | undefined): boolean {
  if (!current) return true;
  if (write.value !== undefined && current.value !== undefined && (write.is_default || current.is_default))
    return !write.is_default;
  return write.written_at > current.written_at;
}
