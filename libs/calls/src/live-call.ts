import { PatchbayError, type Channel, type Trace } from "@patchbay/definitions";
import type { CallRecord, CallSetup, Assignment, StoredCallStatus } from "@patchbay/persistence";
import { KeyQueue } from "./runs/key-queue.ts";
import { Transcript } from "./transcript.ts";
import { Bag } from "./bag.ts";

/** This server's copy of a call. The database has the last word: `revision` tells when the copy is behind. */
export class LiveCall {
  readonly id: string;
  readonly workspaceId: string;
  readonly channel: Channel;
  readonly contactKey: string;
  readonly setup: CallSetup;
  readonly bag: Bag;
  readonly transcript: Transcript;
  /** The runs that this server is making for the call. */
  readonly running = new Set<Promise<Trace>>();
  readonly keyQueue = new KeyQueue();
  status: StoredCallStatus;
  assignment: Assignment;
  revision: number;
  readonly #queues = new Map<string, Promise<unknown>>();
  readonly #watchers = new Set<() => void>();

  constructor(record: CallRecord) {
    this.id = record.id;
    this.workspaceId = record.workspaceId;
    this.channel = record.channel;
    this.contactKey = record.contactKey;
    this.setup = record.setup;
    this.status = record.status;
    this.assignment = record.assignment;
    this.revision = record.revision;
    this.bag = new Bag({ hasPage: record.setup.page !== undefined });
    this.bag.absorb(record.fields);
    this.transcript = new Transcript(record.revision === 0);
  }

  get isOpen(): boolean {
    return this.status === "active" || this.status === "pending";
  }

  /** The agent's defaults, under what the call brought. */
  get vars(): Record<string, string> {
    const declared = this.assignment.agent.config.vars;
    if (declared.length === 0) return this.setup.vars;
    const defaults = declared.flatMap(({ name, default: value }) =>
      value === null ? [] : [[name, value] as const],
    );
    return { ...Object.fromEntries(defaults), ...this.setup.vars };
  }

  /** All but the clock and the run's id. */
  get systemVars(): Record<string, string> {
    return { call_id: this.id, contact_key: this.contactKey, ...this.setup.phone };
  }

  /** Takes in a newer state from the database, and keeps the writes that are not there yet. */
  absorb(record: CallRecord): void {
    this.noteStatus(record.status);
    if (record.revision <= this.revision) return;
    this.revision = record.revision;
    const { handoffs, rendered } = this.assignment;
    if (record.assignment.handoffs > handoffs || (record.assignment.handoffs === handoffs && !rendered))
      this.assignment = record.assignment;
    this.bag.absorb(record.fields);
    this.transcript.isComplete = false;
    this.changed();
  }

  /** Calls `watcher` whenever the stored call may have changed, until the returned function is called. */
  watch(watcher: () => void): () => void {
    this.#watchers.add(watcher);
    return () => this.#watchers.delete(watcher);
  }

  get isWatched(): boolean {
    return this.#watchers.size > 0;
  }

  changed(): void {
    for (const watcher of this.#watchers) watcher();
  }

  /** A status only moves forward, in whatever order the answers of the database arrive. */
  noteStatus(status: StoredCallStatus): void {
    if (STATUS_ORDER.indexOf(status) <= STATUS_ORDER.indexOf(this.status)) return;
    this.status = status;
    this.changed();
  }

  /** Runs `work` after the earlier work of the same kind on this server. */
  inOrder<Result>(
    kind: "turn" | "handoff" | "connection" | "hearing",
    work: () => Promise<Result>,
  ): Promise<Result> {
    const result = (this.#queues.get(kind) ?? Promise.resolve()).then(work);
    this.#queues.set(
      kind,
      result.catch(() => {}),
    );
    return result;
  }
}

const STATUS_ORDER: StoredCallStatus[] = ["pending", "active", "ending", "ended"];

export function callEndedError(): PatchbayError {
  return new PatchbayError("CONFLICT", "The call has ended.");
}

/** Such a call is `pending` until then, and its agent enters only then. */
export function waitsToConnect(channel: Channel): boolean {
  return channel === "web" || channel === "phone";
}
