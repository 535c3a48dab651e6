import type { DraftState as Resource } from "@patchbay/definitions";
import { useEffect, useState, useSyncExternalStore } from "react";
import { codeOf } from "../api/errors.ts";
import { createCursor, type Cursor } from "../forms/cursor.ts";
import { useSession } from "../shell/session.tsx";
import type { DraftKind, Named } from "./draft-kinds.ts";
import { browserShelf, type Saved } from "./draft-shelf.ts";
import { DraftStore, type DraftState } from "./draft-store.ts";

const SAVE_AFTER_MS = 500;
const RETRY_AFTER_MS = 5000;

export interface Draft<Value extends Named> {
  kind: DraftKind<Value>;
  resource: Resource;
  store: DraftStore<Value>;
  state: DraftState<Value>;
  cursor: Cursor<Value>;
}

/** Edits the draft of a tool or an agent, and saves it whenever typing pauses. */
export function useDraft<Value extends Named>(
  kind: DraftKind<Value>,
  resource: Resource & Value,
): Draft<Value> {
  const { person } = useSession();
  const [store] = useState(() => createStore(kind, resource, person.id));
  const state = useSyncExternalStore(store.subscribe, () => store.state);

  useEffect(() => store.receive(savedOf(kind, resource)), [store, kind, resource]);

  useEffect(() => {
    const timer = setTimeout(() => void store.save(), SAVE_AFTER_MS);
    return () => clearTimeout(timer);
  }, [store, state.history, state.json, state.theirs]);

  useEffect(() => {
    if (!(state.failure instanceof Error) || codeOf(state.failure) === "CONFLICT") return;
    const timer = setTimeout(() => void store.save(), RETRY_AFTER_MS);
    return () => clearTimeout(timer);
  }, [store, state.failure]);

  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener("beforeunload", (event) => store.shelve() || event.preventDefault(), { signal });
    // A phone closes a tab without `beforeunload`.
    document.addEventListener("visibilitychange", () => store.shelve(), { signal });
    return () => {
      listening.abort();
      store.shelve();
      void store.save();
    };
  }, [store]);

  return { kind, resource, store, state, cursor: createCursor(state.history.value, store.write) };
}

/** For whatever runs or publishes the server's copy of the draft. */
export async function requireSaved<Value>(store: DraftStore<Value>): Promise<void> {
  if (await store.save()) return;
  const { theirs, failure } = store.state;
  if (theirs) throw new Error("Someone else has changed this draft. Choose which changes to keep first.");
  throw failure instanceof Error
    ? failure
    : new Error("The draft has errors that keep it from being saved. Fix them first.");
}

function savedOf<Value extends Named>(kind: DraftKind<Value>, resource: Resource & Value): Saved<Value> {
  return { value: kind.definitionOf(resource), revision: resource.revision };
}

function createStore<Value extends Named>(
  kind: DraftKind<Value>,
  resource: Resource & Value,
  personId: string,
): DraftStore<Value> {
  return new DraftStore(savedOf(kind, resource), {
    schema: kind.schema,
    shelf: browserShelf(`patchbay.draft.${personId}.${resource.id}`),
    async save(draft) {
      try {
        return await kind.update(resource.id, draft);
      } catch (error) {
        if (codeOf(error) !== "CONFLICT") throw error;
        const current = await kind.read(resource.id);
        // A name that is taken is a conflict too.
        if (current.revision === draft.revision) throw error;
        return { theirs: savedOf(kind, current) };
      }
    },
  });
}
