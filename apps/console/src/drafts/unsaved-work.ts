import { digestOf } from "../lib/digest-of.ts";
import type { Saved, Unsaved } from "./draft-shelf.ts";
import { isSame, mergeDrafts } from "./merge-drafts.ts";

/** Whether what the server has is a save of this work's whose answer never came. */
export function isOwnSave<Value>({ unanswered = [] }: Unsaved<Value>, saved: Saved<Value>): boolean {
  return unanswered.length > 0 && unanswered.includes(digestOf(saved.value));
}

/** Kept work, as changes to its own last save if that turns out to have arrived. */
export function caughtUp<Value>(work: Unsaved<Value>, saved: Saved<Value>): Unsaved<Value> {
  return isOwnSave(work, saved) ? { ...work, base: saved, unanswered: [] } : work;
}

export function addsNothing<Value>(work: Unsaved<Value>, saved: Saved<Value>): boolean {
  const { base, value, json, unfinished = [] } = caughtUp(work, saved);
  return (
    json === undefined &&
    unfinished.length === 0 &&
    isSame(mergeDrafts(base.value, value, saved.value), saved.value)
  );
}
