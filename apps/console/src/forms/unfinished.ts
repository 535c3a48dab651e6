import type { Finding } from "@patchbay/definitions";
import { createContext } from "react";
import { isSame } from "../drafts/merge-drafts.ts";
import { getIn, type Path } from "./cursor.ts";
import { followPath } from "./follow-path.ts";

/** What was typed into a field and is no value yet, such as half a JSON object. */
export interface Unfinished {
  path: Path;
  /** The name of the syntax that could not read it. */
  syntax: string;
  text: string;
  problem: string;
}

/** A document, and the texts that wait beside it. Nothing may act on it while there are any. */
export interface Edited<Value> {
  value: Value;
  unfinished: Unfinished[];
}

export type Hold = (path: Path, text: Omit<Unfinished, "path"> | undefined) => void;

/** Whoever owns a document provides this, so that its texts outlive their fields. */
export const UnfinishedContext = createContext<{ unfinished: Unfinished[]; hold: Hold } | undefined>(
  undefined,
);

const NAME = "#name";

/** Where the text of a member's name waits: below the member, so that it moves and ends with it. */
export function pathOfName(member: Path): Path {
  return [...member, NAME];
}

export function unfinishedAt(unfinished: Unfinished[], path: Path): Unfinished | undefined {
  return unfinished.find((held) => isSame(held.path, path));
}

export function withText<Value>(
  { value, unfinished }: Edited<Value>,
  ...[path, text]: Parameters<Hold>
): Edited<Value> {
  const others = unfinished.filter((held) => !isSame(held.path, path));
  return { value, unfinished: text ? [...others, { ...text, path }] : others };
}

/** Each text moves with its field, and ends when the field is removed or given another value. */
export function withValue<Value>({ value: before, unfinished }: Edited<Value>, value: Value): Edited<Value> {
  if (unfinished.length === 0) return { value, unfinished };
  return {
    value,
    unfinished: unfinished.flatMap((held) => {
      const path = followPath(before, value, held.path);
      const old = getIn(before, held.path);
      // A field that showed a default gets it with the first edit beside it.
      return path && (old === undefined || isSame(old, getIn(value, path))) ? { ...held, path } : [];
    }),
  };
}

export function toFinding({ path, problem }: Unfinished): Finding {
  // A name's problem is not one of the member's value, whose field shows all findings below it.
  return { path: path.join(".").replace(`.${NAME}`, NAME), code: "unfinished", message: problem };
}
