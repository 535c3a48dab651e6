import type { DraftState as Resource } from "@patchbay/definitions";
import { MutationObserver } from "@tanstack/react-query";
import { use, useEffect, useState, useSyncExternalStore } from "react";
import { codeOf } from "../api/errors.ts";
import { queryClient } from "../api/query-client.ts";
import { createCursor, type Cursor } from "../forms/cursor.ts";
import { useSession } from "../shell/session.tsx";
import { stepOfFinding } from "../tools/flow/tree-edits.ts";
import { savedOf, type DraftKind, type Named } from "./draft-kinds.ts";
import { IsGoneContext } from "./draft-loader.tsx";
import { BrowserShelf, type Saved } from "./draft-shelf.ts";
import { DraftStore, type DraftState } from "./draft-store.ts";

const SAVE_AFTER_MS = 500;
const RETRY_AFTER_MS = 5000;

export interface Draft<Value extends Named> {
  kind: DraftKind<Value>;
  resource: Resource;
  store: DraftStore<Value>;
  shelf: BrowserShelf<Value>;
  state: DraftState<Value>;
  /** Deleted elsewhere, while this editor had it open. */
  isDeleted: boolean;
  cursor: Cursor<Value>;
}

/** Edits the draft of a tool or an agent, and saves it whenever typing pauses. */
export function useDraft<Value extends Named>(
  kind: DraftKind<Value>,
  resource: Resource & Value,
): Draft<Value> {
  const { person } = useSession();
  const [shelf] = useState(() => new BrowserShelf<Value>(person.id, resource.id));
  const [store] = useState(() => createStore(kind, resource, shelf));
  const state = useSyncExternalStore(store.subscribe, () => store.state);
  const isDeleted = use(IsGoneContext) || codeOf(state.failure) === "NOT_FOUND";

  useEffect(() => store.receive(savedOf(kind, resource)), [store, kind, resource]);

  useEffect(() => {
    const timer = setTimeout(() => void store.save(), SAVE_AFTER_MS);
    return () => clearTimeout(timer);
  }, [store, state.history, state.json, state.theirs]);

  useEffect(() => {
    if (!(state.failure instanceof Error) || codeOf(state.failure) === "CONFLICT" || isDeleted) return;
    const timer = setTimeout(() => void store.save(), RETRY_AFTER_MS);
    return () => clearTimeout(timer);
  }, [store, state.failure, isDeleted]);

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

  return { kind, resource, store, shelf, state, isDeleted, cursor: createCursor(store.value, store.write) };
}

/** For whatever runs or publishes the server's copy of the draft. */
export async function requireSaved<Value>(store: DraftStore<Value>): Promise<void> {
  if (await store.save()) return;
  const { theirs, failure, json } = store.state;
  if (theirs) throw new Error("Someone else has changed this draft. Choose which changes to keep first.");
  const [held] = store.unfinished;
  if (json !== undefined || held) {
    const step = held && stepOfFinding(held.path.join("."));
    const place = json === undefined ? (step ? `Step ${step}` : "A field") : "The JSON view";
    throw new Error(`${place} has unfinished text. Finish or discard it first.`);
  }
  throw failure instanceof Error
    ? failure
    : new Error("The draft has errors that keep it from being saved. Fix them first.");
}

/** Refuses to run a draft that the server has moved on from, and puts the new one on the screen. */
export async function requireRevision<Value extends Named>(
  { kind, resource }: Draft<Value>,
  revision: number,
): Promise<void> {
  if ((await kind.read(resource.id)).revision !== revision)
    throw new Error("This draft was changed elsewhere, so nothing was run. Look it over, then try again.");
}

function createStore<Value extends Named>(
  kind: DraftKind<Value>,
  resource: Resource & Value,
  shelf: BrowserShelf<Value>,
): DraftStore<Value> {
  // As a mutation, so that a refusal for a session that has run out brings up the sign-in form.
  const update = new MutationObserver(queryClient, {
    mutationFn: (draft: Saved<Value>) => kind.update(resource.id, draft),
    meta: { showsError: true, keepsCache: true },
    gcTime: 0,
  });
  return new DraftStore(savedOf(kind, resource), {
    schema: kind.schema,
    shelf,
    async save(draft) {
      try {
        return await update.mutate(draft);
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
