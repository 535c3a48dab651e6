import { parseJson } from "@patchbay/json";
import type { z } from "zod";
import { setIn, type Path } from "../forms/cursor.ts";
import type { DraftShelf, Saved } from "./draft-shelf.ts";
import { record, redo, startHistory, undo, type EditHistory } from "./edit-history.ts";
import { isSame } from "./merge-drafts.ts";

export interface DraftState<Value> {
  history: EditHistory<Value>;
  /** What the server had when this editor last agreed with it. */
  base: Saved<Value>;
  /** Text of the JSON view that is not a definition yet. */
  json?: string;
  /** What another editor saved, while this one had changes of its own. */
  theirs?: Saved<Value>;
  /** Why the last save did not happen. */
  failure?: "invalid" | Error;
}

export interface DraftOptions<Value> {
  schema: z.ZodType<Value>;
  shelf: DraftShelf<Value>;
  /** Saves on top of a revision. If the draft has moved on, it returns what is there instead. */
  save: (draft: Saved<Value>) => Promise<{ revision: number } | { theirs: Saved<Value> }>;
}

/** One draft as it is being edited: undo, saving in order, and what to do about a second editor. */
export class DraftStore<Value> {
  state: DraftState<Value>;
  readonly #options: DraftOptions<Value>;
  readonly #listeners = new Set<() => void>();
  #saving: Promise<unknown> = Promise.resolve();
  #isSending = false;

  constructor(saved: Saved<Value>, options: DraftOptions<Value>) {
    this.#options = options;
    const { value, base, json } = options.shelf.read() ?? { value: saved.value, base: saved };
    this.state = { history: startHistory(value), base, json };
    if (value !== base.value) this.state.history.past = [base.value];
    this.receive(saved);
  }

  get value(): Value {
    return this.state.history.value;
  }

  get isSaved(): boolean {
    return this.state.json === undefined && isSame(this.value, this.state.base.value);
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  readonly write = (path: Path, value: unknown): void => {
    const isTyped = typeof value === "string" || typeof value === "number";
    this.replace(setIn(this.value, path, value), isTyped ? path.join(".") : undefined);
  };

  replace(value: Value, typedField?: string): void {
    const typing = typedField === undefined ? undefined : { field: typedField, at: Date.now() };
    this.#update({ history: record(this.state.history, value, typing), json: undefined });
  }

  /** The forms need a sound shape, so other text waits beside the draft. */
  writeJson(text: string): void {
    try {
      this.replace(this.#options.schema.parse(parseJson(text)), "json");
    } catch {
      this.#update({ json: text });
    }
  }

  undo(): void {
    this.#update(this.state.json === undefined ? { history: undo(this.state.history) } : { json: undefined });
  }

  redo(): void {
    if (this.state.json === undefined) this.#update({ history: redo(this.state.history) });
  }

  /** Takes note of what the server has. */
  receive(saved: Saved<Value>): void {
    if (this.#isSending || saved.revision <= this.state.base.revision) return;
    if (isSame(saved.value, this.#options.schema.safeParse(this.value).data))
      this.#update({ base: { ...saved, value: this.value }, theirs: undefined });
    else if (isSame(saved.value, this.state.base.value)) this.#update({ base: saved, theirs: undefined });
    // With a new history, or one undo would take back the other editor's work unseen.
    else if (this.isSaved)
      this.#update({ base: saved, history: startHistory(saved.value), theirs: undefined });
    else this.#update({ theirs: saved });
  }

  /** Ends a conflict with the value that was chosen. Undo brings back what this editor had. */
  resolve(value: Value): void {
    const { theirs, history, json } = this.state;
    if (!theirs) return;
    const isMine = value === history.value;
    this.#update({
      base: theirs,
      theirs: undefined,
      history: isMine ? history : record(history, value),
      json: isMine ? json : undefined,
    });
  }

  /** Saves after any save that is under way, and returns whether the server has this very draft. */
  save(): Promise<boolean> {
    const saving = this.#saving.then(async () => {
      while (await this.#send());
      this.shelve();
      return this.isSaved && !this.state.theirs;
    });
    this.#saving = saving;
    return saving;
  }

  /** Keeps unsaved work in the browser, and returns whether all work is now somewhere safe. */
  shelve(): boolean {
    const { base, json } = this.state;
    return this.#options.shelf.keep(this.isSaved ? undefined : { value: this.value, base, json });
  }

  /** Returns whether there may be more to send. */
  async #send(): Promise<boolean> {
    const { value } = this;
    const { base, theirs } = this.state;
    if (theirs) return false;
    if (isSame(value, base.value)) return this.#stop(undefined);
    const parsed = this.#options.schema.safeParse(value);
    if (!parsed.success) return this.#stop("invalid");
    this.#isSending = true;
    try {
      const outcome = await this.#options
        .save({ value: parsed.data, revision: base.revision })
        .finally(() => (this.#isSending = false));
      if ("theirs" in outcome) this.receive(outcome.theirs);
      else this.#update({ base: { value, revision: outcome.revision }, failure: undefined });
      return this.state.base !== base;
    } catch (error) {
      return this.#stop(error as Error);
    }
  }

  #stop(failure: DraftState<Value>["failure"]): false {
    if (failure !== this.state.failure) this.#update({ failure });
    return false;
  }

  #update(changes: Partial<DraftState<Value>>): void {
    this.state = { ...this.state, ...changes };
    for (const listener of this.#listeners) listener();
  }
}
