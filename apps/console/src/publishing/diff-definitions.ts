import { diffArrays } from "diff";

export interface DiffLine {
  change: "added" | "removed" | "same" | "skipped";
  text: string;
}

const CONTEXT_LINES = 3;
const REFERENCE = /^([ -]*(?:tool|agent|target_agent)_id: )(\w+)$/;

/** The lines that differ, with a few around them. Tools and agents are compared by id, and shown by `nameOf`. */
export function diffDefinitions(
  before: unknown,
  after: unknown,
  nameOf = (id: string): string => id,
): DiffLine[] {
  const parts = diffArrays(outline(before), outline(after));
  if (!parts.some((part) => part.added || part.removed)) return [];
  return parts.flatMap(({ added, removed, value }, index): DiffLine[] => {
    const lines = value.map((text): DiffLine => ({
      change: added ? "added" : removed ? "removed" : "same",
      text: text.replace(REFERENCE, (_, key: string, id: string) => key + nameOf(id)),
    }));
    const head = index === 0 ? 0 : CONTEXT_LINES;
    const hidden = lines.length - head - (index === parts.length - 1 ? 0 : CONTEXT_LINES);
    return added || removed || hidden < 2
      ? lines
      : lines.toSpliced(head, hidden, { change: "skipped", text: `${hidden} unchanged lines` });
  });
}

/** Indented lines with no brackets, in which a prompt or a script keeps its own lines. */
function outline(value: unknown): string[] {
  if (value === undefined) return [];
  if (typeof value === "string") return outlineText(value);
  if (!hasMembers(value)) return [JSON.stringify(value)];
  if (Array.isArray(value))
    return value.flatMap((element) =>
      outline(element).map((line, index) => `${index === 0 ? "- " : "  "}${line}`),
    );
  return Object.entries(value).flatMap(([key, member]) => {
    const lines = outline(member);
    return lines.length === 1 && !hasMembers(member)
      ? `${key}: ${lines[0]}`
      : [`${key}:`, ...lines.map((line) => `  ${line}`)];
  });
}

function outlineText(text: string): string[] {
  if (text.includes("\n")) return text.split("\n").map((line) => `| ${line}`);
  const looksLikeAnotherValue = /^$|^["\s]|\s$|^(true|false|null|\[\]|\{\}|-?\d[\d.e+-]*)$/.test(text);
  return [looksLikeAnotherValue ? JSON.stringify(text) : text];
}

function hasMembers(value: unknown): value is object {
  return typeof value === "object" && value !== null && Object.keys(value).length > 0;
}
