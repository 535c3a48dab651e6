import { getIn, type Path } from "./cursor.ts";

/** Where a place is after one edit of a document, or nothing if it is gone. An edit copies only what it changes. */
export function followPath(before: unknown, after: unknown, path: Path): Path | undefined {
  for (const depth of path.keys()) {
    const outer = path.slice(0, depth);
    const container = getIn(before, outer);
    if (!isContainer(container)) break;
    if (getIn(after, outer) === container) return path;
    for (const place of placesOf(container, after, []))
      if (getIn(before, place) !== container) return [...place, ...path.slice(depth)];
  }
  // Everything around it was copied, so the edit was right beside it.
  const followed: (string | number)[] = [];
  for (const [depth, key] of path.entries()) {
    const next = followKey(getIn(before, path.slice(0, depth)), getIn(after, followed), key);
    if (next === undefined) return undefined;
    followed.push(next);
  }
  return followed;
}

function followKey(before: unknown, after: unknown, key: string | number): string | number | undefined {
  if (!isContainer(before) || !Object.hasOwn(before, key)) return key;
  if (!isContainer(after)) return undefined;
  if (Array.isArray(before) && Array.isArray(after) && after.length < before.length) {
    const removed = before.findIndex((element, index) => element !== after[index]);
    return key === removed ? undefined : Number(key) - Number(Number(key) > removed);
  }
  if (Object.hasOwn(after, key)) return key;
  const renamed = Object.keys(after)[Object.keys(before).indexOf(String(key))];
  return renamed === undefined || Object.hasOwn(before, renamed) ? undefined : renamed;
}

function* placesOf(wanted: object, value: unknown, path: Path): Generator<Path> {
  if (value === wanted) yield path;
  else if (isContainer(value))
    for (const [key, member] of Array.isArray(value) ? value.entries() : Object.entries(value))
      yield* placesOf(wanted, member, [...path, key]);
}

function isContainer(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}
