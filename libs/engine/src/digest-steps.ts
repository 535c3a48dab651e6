import { createHash } from "node:crypto";
import { walkOperations, type ToolDefinition } from "@patchbay/definitions";
import { canonicalJson, type JsonValue } from "@patchbay/json";

/** By each step's path, a digest of what it does. A step has no id, and this is what stays when it is moved. */
export function digestSteps({ operations }: ToolDefinition): Map<string, string> {
  return new Map(
    [...walkOperations(operations)].map(({ operation: { kind, config }, path }) => [
      path.join("."),
      createHash("sha256")
        .update(canonicalJson([kind, config as JsonValue]))
        .digest("hex")
        .slice(0, 12),
    ]),
  );
}
