import type { Operation, ToolDefinition } from "@patchbay/definitions";
import { createContext, use } from "react";
import type { DraftStore } from "../../drafts/draft-store.ts";
import type { Path, Write } from "../../forms/cursor.ts";
import {
  insertOperation,
  moveOperation,
  nextPlace,
  operationAt,
  removeOperation,
  sibling,
  type Placed,
} from "./tree-edits.ts";

export interface FlowActions {
  write: Write;
  /** Opens one card: a step's path, `start`, or none. */
  open: (step: string | undefined) => void;
  insert: (path: Path, operation: Operation) => void;
  duplicate: (path: Path) => void;
  remove: (path: Path) => void;
  move: (from: Path, to: Path) => void;
  nudge: (path: Path, direction: -1 | 1) => void;
}

export const FlowActionsContext = createContext<FlowActions | undefined>(undefined);

export function useFlowActions(): FlowActions {
  return use(FlowActionsContext) as FlowActions;
}

/** These read the store when they are called, so they never change and no card is rendered for their sake. */
export function createFlowActions(store: DraftStore<ToolDefinition>, open: FlowActions["open"]): FlowActions {
  const tree = (): Operation[] => store.value.operations;

  function place(placed: Placed | undefined, isNew: boolean): void {
    if (!placed) return;
    const step = placed.path.join(".");
    store.write(["operations"], placed.tree);
    open(isNew ? step : undefined);
    focusStep(step, isNew ? "textarea, input" : undefined);
  }

  return {
    write: store.write,
    open,
    insert: (path, operation) => place(insertOperation(tree(), path, operation), true),
    duplicate(path) {
      const operation = operationAt(tree(), path);
      // A copy, since mocks and unfinished text know their step by its identity.
      if (operation) place(insertOperation(tree(), sibling(path, 1), structuredClone(operation)), true);
    },
    remove(path) {
      store.write(["operations"], removeOperation(tree(), path));
      open(undefined);
      focusStep(
        [path, sibling(path, -1), path.slice(0, -2)].find((near) => operationAt(tree(), near))?.join(".") ||
          "start",
      );
    },
    move: (from, to) => place(moveOperation(tree(), from, to), false),
    nudge(path, direction) {
      const to = nextPlace(tree(), path, direction);
      place(to && moveOperation(tree(), path, to), false);
    },
  };
}

/** Focuses a control of a card, or else its heading, once it has been rendered. */
export function focusStep(step: string, control?: string): void {
  const focus = (): void => {
    const card = document.querySelector(`[data-step="${CSS.escape(step)}"]`);
    const target = (control && card?.querySelector<HTMLElement>(control)) || card?.querySelector("button");
    target?.focus();
  };
  // A menu that closes gives focus back to its button in a timer, and this must come after that.
  requestAnimationFrame(() => setTimeout(focus));
}
