import type { Item } from "@patchbay/definitions";

/** Past this, a long chat loses its oldest turns rather than outgrow every model. */
export const MAX_HISTORY_CHARACTERS = 300_000;

export interface VisibleItems {
  /** What stands in for the items that a handoff hides. */
  summary: string | undefined;
  items: readonly Item[];
  /** Whether older turns were left out for their size. */
  isCut: boolean;
}

/** The part of a transcript that the current agent's model sees. Only the handoff to that agent narrows it. */
export function visibleItems(all: readonly Item[]): VisibleItems {
  const handoffAt = all.findLastIndex(({ type }) => type === "handoff");
  const handoff = all[handoffAt];
  let start = 0;
  let summary: string | undefined;
  if (handoff?.type === "handoff") {
    const turnStarts = all.slice(0, handoffAt).flatMap((item, index) => (startsTurn(item) ? index : []));
    const { context, recent_turns = context === "transcript" ? Infinity : 0 } = handoff;
    if (context === "none" || recent_turns === 0) start = handoffAt;
    else if (recent_turns <= turnStarts.length) start = turnStarts.at(-recent_turns) ?? 0;
    if (context !== "none") summary = handoff.summary;
  }
  const fitsFrom = oldestTurnThatFits(all, start);
  return { summary, items: all.slice(fitsFrom), isCut: fitsFrom > start };
}

function oldestTurnThatFits(all: readonly Item[], start: number): number {
  let room = MAX_HISTORY_CHARACTERS;
  let oldestTurn: number | undefined;
  for (let index = all.length - 1; index >= start; index--) {
    const item = all[index] as Item;
    room -= "text" in item ? item.text.length : 0;
    if (room < 0 && oldestTurn !== undefined) return oldestTurn;
    if (startsTurn(item)) oldestTurn = index;
  }
  return start;
}

function startsTurn(item: Item): boolean {
  return item.type === "message" && item.role === "user";
}
