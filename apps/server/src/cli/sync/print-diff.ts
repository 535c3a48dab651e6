import { structuredPatch } from "diff";
import type { Definition } from "../definition.ts";
import { printDefinition } from "../files/print-definition.ts";
import { paint } from "../paint.ts";

/** In YAML whatever the files are in, since that shows prompts and scripts line by line. */
export function printDiff(before: Definition, after: Definition): void {
  const { hunks } = structuredPatch(
    "",
    "",
    printDefinition(before, "yaml"),
    printDefinition(after, "yaml"),
    "",
    "",
    { context: 2 },
  );
  for (const [index, { lines }] of hunks.entries()) {
    if (index > 0) console.log("    …");
    for (const line of lines) {
      const text = `  ${line.charAt(0)} ${line.slice(1)}`;
      console.log(
        line.startsWith(" ") ? paint("dim", text) : paint(line.startsWith("+") ? "green" : "red", text),
      );
    }
  }
}
