import { getMember, isJsonObject, type JsonValue } from "@patchbay/json";
import type { ValuePath } from "@patchbay/templating";
import type { FindingsCollector } from "./findings-collector.ts";

const isBlank = (key: string): boolean => key.trim() === "";

export function checkArgumentNames(
  schema: JsonValue | undefined,
  path: ValuePath,
  findings: FindingsCollector,
): void {
  if (!isJsonObject(schema)) return;
  const properties = getMember(schema, "properties");
  for (const [name, inner] of Object.entries(isJsonObject(properties) ? properties : {})) {
    if (isBlank(name)) findings.error([...path, "properties"], "blank_key", "An argument has no name.");
    checkArgumentNames(inner, [...path, "properties", name], findings);
  }
  checkArgumentNames(getMember(schema, "items"), [...path, "items"], findings);
}

/** Only a warning, since an endpoint may want such a key. */
export function checkSentKeys(
  value: JsonValue,
  { path, noun }: { path: ValuePath; noun: string },
  findings: FindingsCollector,
): void {
  if (typeof value !== "object" || value === null) return;
  for (const [key, member] of Object.entries(value)) {
    if (isBlank(key)) findings.warn(path, "blank_key", `A ${noun} has no name, and is sent that way.`);
    checkSentKeys(member, { path: [...path, key], noun }, findings);
  }
}
