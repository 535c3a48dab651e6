import { MAX_USERDATA_BYTES, type Field } from "@patchbay/definitions";
import { oldestBeyond } from "./fields.ts";

/** As much of a record as fits beside what a call has: a full record must not lock its person out. */
export function loadRecord(
  record: Field[],
  { usedBytes, skippedKeys }: { usedBytes: number; skippedKeys: string[] },
): { loaded: Field[]; unloadedKeys: string[] } {
  const skipped = new Set(skippedKeys);
  const loadable = record.filter(({ key, value }) => value !== undefined && !skipped.has(key));
  const unloaded = new Set(oldestBeyond(loadable, MAX_USERDATA_BYTES - usedBytes + 1));
  return {
    loaded: loadable.filter((field) => !unloaded.has(field)).map((field) => ({ ...field, loaded: true })),
    unloadedKeys: Array.from(unloaded, ({ key }) => key),
  };
}
