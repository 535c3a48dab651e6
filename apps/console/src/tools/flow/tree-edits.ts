import { CHILD_FIELDS, childListsOf, type Operation } from "@patchbay/definitions";
import { getIn, setIn, type Path } from "../../forms/cursor.ts";

const STEP_OF_FINDING = new RegExp(String.raw`^operations\.(\d+(?:\.(?:${CHILD_FIELDS.join("|")})\.\d+)*)`);

/** A tree, and the path of the operation that was just placed in it. */
export interface Placed {
  tree: Operation[];
  path: Path;
}

export function parseStepPath(step: string): Path {
  return step.split(".").map((part) => (/^\d+$/.test(part) ? Number(part) : part));
}

export function operationAt(tree: Operation[], path: Path): Operation | undefined {
  return getIn(tree, path) as Operation | undefined;
}

/** The step that a finding's path is in, such as `2.else.0`. */
export function stepOfFinding(path: string): string | undefined {
  return STEP_OF_FINDING.exec(path)?.[1];
}

export function sibling(path: Path, offset: number): Path {
  return path.with(-1, Number(path.at(-1)) + offset);
}

/** Puts the operation before the one that is at `path`, or at the end of that list. */
export function insertOperation(tree: Operation[], path: Path, operation: Operation): Placed {
  const parent = path.slice(0, -1);
  return {
    tree: setIn(tree, parent, listAt(tree, parent).toSpliced(Number(path.at(-1)), 0, operation)),
    path,
  };
}

export function removeOperation(tree: Operation[], path: Path): Operation[] {
  return setIn(tree, path, undefined);
}

/** `to` is a place in the tree as it is before the move. An operation cannot go into its own lists. */
export function moveOperation(tree: Operation[], from: Path, to: Path): Placed | undefined {
  const operation = operationAt(tree, from);
  if (!operation || startsWith(to, from)) return undefined;
  const depth = from.length - 1;
  const shifts = startsWith(to, from.slice(0, depth)) && Number(to[depth]) > Number(from[depth]);
  return insertOperation(
    removeOperation(tree, from),
    shifts ? to.with(depth, Number(to[depth]) - 1) : to,
    operation,
  );
}

/** The next place up or down the page. It leads into and out of branches, so the keyboard reaches every place. */
export function nextPlace(tree: Operation[], path: Path, direction: -1 | 1): Path | undefined {
  const places = placesIn(tree, "");
  const own = direction === 1 ? sibling(path, 1) : path;
  const next = places[places.indexOf(own.join(".")) + direction];
  return next === undefined ? undefined : parseStepPath(next);
}

/** Each place that an operation can be put, from the top of the page down. */
function placesIn(operations: Operation[], prefix: string): string[] {
  const places = operations.flatMap((operation, index) => [
    `${prefix}${index}`,
    ...childListsOf(operation).flatMap(([name, list]) => placesIn(list, `${prefix}${index}.${name}.`)),
  ]);
  return [...places, `${prefix}${operations.length}`];
}

function listAt(tree: Operation[], path: Path): Operation[] {
  return getIn(tree, path) as Operation[];
}

function startsWith(path: Path, start: Path): boolean {
  return start.every((part, index) => part === path[index]);
}
