import { stepOfFinding } from "../tools/flow/tree-edits.ts";

const FIELD_NAMES = new Map([
  ["json_schema", "arguments"],
  ["publish_fields", "published values"],
  ["source_ts", "code"],
]);

/** A finding's place as the editor shows it: `Step 1 › body › party` for `operations.1.config.body.party`. */
export function describePath(path: string): string {
  // The message of a test's finding has its name, and the path only its id.
  if (path.startsWith("tests.")) return "Saved tests";
  const step = stepOfFinding(path);
  const [field = "", ...inner] = path
    .slice(step === undefined ? 0 : `operations.${step}.`.length)
    .replace(/^config(\.|$)/, "")
    .split(".");
  const name = FIELD_NAMES.get(field) ?? field.replaceAll("_", " ");
  return [step && `Step ${step}`, name, ...inner].filter(Boolean).join(" › ");
}
