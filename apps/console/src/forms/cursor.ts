export type Path = readonly (string | number)[];

/** One place in a document that is being edited: a form reads and writes through it, and finds its findings by it. */
export interface Cursor<Value> {
  readonly value: Value;
  readonly path: Path;
  /** `undefined` removes a member or an element. */
  set(value: Value | undefined): void;
  at<Key extends keyof NonNullable<Value> & (string | number)>(key: Key): Cursor<NonNullable<Value>[Key]>;
  /** The same place, once its value is known to be of a narrower type. */
  as<Narrower>(value: Narrower): Cursor<Narrower>;
}

export type Write = (path: Path, value: unknown) => void;

export function createCursor<Value>(value: Value, write: Write, path: Path = []): Cursor<Value> {
  return {
    value,
    path,
    set: (next) => write(path, next),
    at: (key) => createCursor(getIn(value, [key]) as never, write, [...path, key]),
    as: (narrower) => createCursor(narrower, write, path),
  };
}

/** A cursor on a component's own state. */
export function cursorOn<Value>(
  value: Value,
  update: (change: (current: Value) => Value) => void,
): Cursor<Value> {
  return createCursor(value, (path, next) => update((current) => setIn(current, path, next)));
}

/** The same place, showing `value` in place of what it has. The first edit writes all of that. */
export function showing<Value>(of: Cursor<Value | undefined>, value: Value): Cursor<Value> {
  return createCursor(value, (path, next) => of.set(setIn(value, path.slice(of.path.length), next)), of.path);
}

export function elementsOf<Element>(list: Cursor<Element[]>): Cursor<Element>[] {
  return list.value.map((_, index) => list.at(index));
}

export function getIn(root: unknown, path: Path): unknown {
  return path.reduce(
    (parent, key) =>
      typeof parent === "object" && parent !== null && Object.hasOwn(parent, key)
        ? Reflect.get(parent, key)
        : undefined,
    root,
  );
}

/** Copies only what lies on the path, so that the rest keeps its identity and is not rendered again. */
export function setIn<Root>(root: Root, [key, ...rest]: Path, value: unknown): Root {
  if (key === undefined) return value as Root;
  const child = setIn(getIn(root, [key]), rest, value);
  if (Array.isArray(root))
    return (child === undefined ? root.toSpliced(Number(key), 1) : root.with(Number(key), child)) as Root;
  const copy: Record<string, unknown> = { ...root, [key]: child };
  if (child === undefined) delete copy[key];
  return copy as Root;
}

/** Keeps the member's place, since the order of headers and arguments matters. */
export function renameMember<Member>(
  object: Record<string, Member>,
  from: string,
  to: string,
): Record<string, Member> {
  return Object.fromEntries(Object.entries(object).map(([key, member]) => [key === from ? to : key, member]));
}
