import type { Unfinished } from "../forms/unfinished.ts";
import { randomId } from "../lib/random-id.ts";

export interface Saved<Value> {
  value: Value;
  revision: number;
}

/** Work that the server does not have yet. */
export interface Unsaved<Value> {
  value: Value;
  base: Saved<Value>;
  json?: string;
  unfinished?: Unfinished[];
  /** Digests of the saves on top of `base` that have had no answer. The server may have any one of them. */
  unanswered?: string[];
}

export interface DraftShelf<Value> {
  /** Takes over what this tab kept before. */
  read(): Unsaved<Value> | undefined;
  /** Returns whether it was kept. */
  keep(unsaved: Unsaved<Value> | undefined): boolean;
}

export interface KeptWork<Value> {
  slot: string;
  unsaved: Unsaved<Value>;
}

/** Has a `change` event for each write in this tab, where the browser sends no `storage` event. */
export const shelfEvents = new EventTarget();

/**
 * One editor's work on one draft. It has a slot of its own in `localStorage`, which outlives the tab and which no
 * other editor writes. The copy in `sessionStorage` tells the tab's next editor which slot to take over.
 */
export class BrowserShelf<Value> implements DraftShelf<Value> {
  readonly #key: string;
  readonly #slot: string;

  constructor(personId: string, draftId: string) {
    this.#key = `patchbay.draft.${personId}.${draftId}`;
    this.#slot = `${this.#key}.${randomId()}`;
  }

  read(): Unsaved<Value> | undefined {
    const own = sessionStorage.getItem(this.#key);
    if (own === null) return undefined;
    for (const slot of this.#otherSlots())
      if (localStorage.getItem(slot) === own) localStorage.removeItem(slot);
    const unsaved = JSON.parse(own) as Unsaved<Value>;
    this.keep(unsaved);
    return unsaved;
  }

  keep(unsaved: Unsaved<Value> | undefined): boolean {
    // Later, since an editor takes over its work while it renders.
    queueMicrotask(() => shelfEvents.dispatchEvent(new Event("change")));
    if (!unsaved) {
      sessionStorage.removeItem(this.#key);
      localStorage.removeItem(this.#slot);
      return true;
    }
    try {
      const text = JSON.stringify(unsaved);
      sessionStorage.setItem(this.#key, text);
      localStorage.setItem(this.#slot, text);
      return true;
    } catch {
      return false;
    }
  }

  /** What other editors, open or closed, have kept. */
  others(): KeptWork<Value>[] {
    return this.#otherSlots().flatMap((slot) => {
      const text = localStorage.getItem(slot);
      return text === null ? [] : { slot, unsaved: JSON.parse(text) as Unsaved<Value> };
    });
  }

  discard({ slot }: KeptWork<Value>): void {
    if (sessionStorage.getItem(this.#key) === localStorage.getItem(slot))
      sessionStorage.removeItem(this.#key);
    localStorage.removeItem(slot);
  }

  #otherSlots(): string[] {
    return Object.keys(localStorage)
      .filter((slot) => slot !== this.#slot && `${slot}.`.startsWith(`${this.#key}.`))
      .sort();
  }
}
