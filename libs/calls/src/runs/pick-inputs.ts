import type { Input } from "@patchbay/engine";
import type { JsonObject } from "@patchbay/json";

/** The members of `values`, which is one root, that these inputs name. */
export function pickInputs(inputs: Input[], root: "args" | "userdata", values: JsonObject): JsonObject {
  if (inputs.includes(`${root}.*`)) return values;
  const keys = inputs.flatMap((input) => (input.startsWith(`${root}.`) ? input.slice(root.length + 1) : []));
  return Object.fromEntries(
    keys.filter((key) => Object.hasOwn(values, key)).map((key) => [key, values[key] ?? null]),
  );
}
