import { parseJson } from "@patchbay/json";
import type { z } from "zod";
import { setIn, type Path } from "../forms/cursor.ts";
import {
  unfinishedAt,
  withText,
  withValue,
  type Edited,
  type Hold,
  type Unfinished,
} from "../forms/unfinished.ts";
import { digestOf } from "../lib/digest-of.ts";
import type { DraftShelf, Saved, Unsaved } from "./draft-shelf.ts";
import { record, redo, startHistory, undo, type EditHistory } from "./edit-history.ts";
import { isSame } from "./merge-drafts.ts";
import { isOwnSave } from "./unsaved-work.ts";

export interface DraftState<Value> {
  history: EditHistory<Edited<Value>>;
  /** What the server had when this editor last agreed with it. */
  base: Saved<Value>;
  /** While there are any, the server may have moved on from `base`. See `Unsaved`. */
  unanswered: string[];
  /** Text of the JSON view that is not a definition yet. */
  json?: string;
  /** What another editor saved, while this one had changes of its own. */
  theirs?: Saved<Value>;
  /** Why the last save did not happen. */
  failure?: "invalid" | Error;
  /** False if the browser had no room for the unsaved work. */
  isKept: boolean;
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
    const {
      value,
      base,
      json,
      unfinished = [],
      unanswered = [],
    } = options.shelf.read() ?? { value: saved.value, base: saved };
    this.state = { history: startHistory({ value, unfinished }), base, unanswered, json, isKept: true };
    if (!this.isSaved) this.state.history.past = [finished(base.value)];
    this.receive(saved);
  }

  get value(): Value {
    return this.state.history.value.value;
  }

  get unfinished(): Unfinished[] {
    return this.state.history.value.unfinished;
  }

  get hasUnfinishedText(): boolean {
    return this.state.json !== undefined || this.unfinished.length > 0;
  }

  get isSaved(): boolean {
    return !this.hasUnfinishedText && this.#isOnServer;
  }

  get #isOnServer(): boolean {
    return this.state.unanswered.length === 0 && isSame(this.value, this.state.base.value);
  }

  get work(): Unsaved<Value> {
    const { history, base, unanswered, json } = this.state;
    return { ...history.value, base, unanswered, json };
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  readonly write = (path: Path, value: unknown): void => {
    const isTyped = typeof value === "string" || typeof value === "number";
    this.#edit(setIn(this.value, path, value), isTyped ? path.join(".") : undefined);
  };

  readonly hold: Hold = (path, text) => {
    if (text ?? unfinishedAt(this.unfinished, path))
      this.#record(withText(this.state.history.value, path, text), path.join("."));
  };

  /** Puts a value in place of all that the editor has, unfinished text too. */
  replace(value: Value): void {
    this.#record(finished(value));
  }

  /** Gives up all unsaved work, as for a draft that is gone. */
  discard(): void {
    this.replace(this.state.base.value);
    this.#update({ unanswered: [] });
  }

  /** Takes over another editor's work, of which `value` is the outcome here. */
  adopt({ value: theirs, unfinished = [], json }: Unsaved<Value>, value: Value): void {
    const edited = withValue({ value: theirs, unfinished }, value).unfinished.reduce(
      (own, held) => withText(own, held.path, held),
      withValue(this.state.history.value, value),
    );
    this.#update({ history: record(this.state.history, edited), json: json ?? this.state.json });
  }

  /** The forms need a sound shape, so other text waits beside the draft. */
  writeJson(text: string): void {
    try {
      this.#edit(this.#options.schema.parse(parseJson(text)), "json");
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
      this.#agree({ ...saved, value: this.value });
    else if (isSame(saved.value, this.state.base.value) || isOwnSave(this.work, saved)) this.#agree(saved);
    // With a new history, or one undo would take back the other editor's work unseen.
    else if (this.isSaved) this.#agree(saved, { history: startHistory(finished(saved.value)) });
    else this.#update({ theirs: saved });
  }

  /** Ends a conflict with the value that was chosen. Undo brings back what this editor had. */
  resolve(value: Value): void {
    const { theirs, history, json } = this.state;
    if (!theirs) return;
    const isMine = value === this.value;
    this.#agree(theirs, {
      history: isMine ? history : record(history, withValue(history.value, value)),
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
    const isKept = this.#options.shelf.keep(this.isSaved ? undefined : this.work);
    if (isKept !== this.state.isKept) this.#update({ isKept });
    return isKept;
  }

  #edit(value: Value, typedField?: string): void {
    this.#record(withValue(this.state.history.value, value), typedField);
  }

  #record(edited: Edited<Value>, typedField?: string): void {
    const typing = typedField === undefined ? undefined : { field: typedField, at: Date.now() };
    this.#update({ history: record(this.state.history, edited, typing), json: undefined });
  }

  /** Returns whether there may be more to send. */
  async #send(): Promise<boolean> {
    const { value } = this;
    const { base, theirs, unanswered } = this.state;
    if (theirs) return false;
    // After a save with no answer, even the base's own value is sent: that undoes the save, or shuts it out if it is late.
    if (this.#isOnServer) return this.#stop(undefined);
    const parsed = this.#options.schema.safeParse(value);
    if (!parsed.success) return this.#stop("invalid");
    this.#update({ unanswered: [...new Set([...unanswered, digestOf(parsed.data)])] });
    this.#isSending = true;
    try {
      const outcome = await this.#options
        .save({ value: parsed.data, revision: base.revision })
        .finally(() => (this.#isSending = false));
      if ("theirs" in outcome) this.receive(outcome.theirs);
      else this.#agree({ value, revision: outcome.revision }, { failure: undefined });
      return this.state.base !== base;
    } catch (error) {
      return this.#stop(error as Error);
    }
  }

  /** Moves on to a newer revision, which no save on top of the old one can follow. */
  #agree(base: Saved<Value>, changes?: Partial<DraftState<Value>>): void {
    this.#update({ base, unanswered: [], theirs: undefined, ...changes });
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

function finished<Value>(value: Value): Edited<Value> {
  return { value, unfinished: [] };
}
