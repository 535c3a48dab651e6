import { isJsonObject } from "@patchbay/json";
import { getIn } from "../forms/cursor.ts";

/** As text, because the order of headers and arguments matters. */
export function isSame(left: unknown, right: unknown): boolean {
  return left === right || JSON.stringify(left) === JSON.stringify(right);
}

const CLASH = Symbol("clash");

/** Both editors' changes, or nothing if they changed the same thing. */
export function mergeDrafts<Value>(base: Value, mine: Value, theirs: Value): Value | undefined {
  const merged = merge(base, mine, theirs);
  return merged === CLASH ? undefined : (merged as Value);
}

function merge(base: unknown, mine: unknown, theirs: unknown): unknown {
  if (isSame(mine, base) || isSame(mine, theirs)) return theirs;
  if (isSame(theirs, base)) return mine;
  // A list's elements have no identity, so merging two edits of one could put a change on the wrong step.
  if (!isJsonObject(base) || !isJsonObject(mine) || !isJsonObject(theirs)) return CLASH;
  const members = Object.keys({ ...theirs, ...mine }).map(
    (key) => [key, merge(getIn(base, [key]), getIn(mine, [key]), getIn(theirs, [key]))] as const,
  );
  if (members.some(([, member]) => member === CLASH)) return CLASH;
  return Object.fromEntries(members.filter(([, member]) => member !== undefined));
}
