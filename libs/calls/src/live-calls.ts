import { PatchbayError, type Item } from "@patchbay/definitions";
import { listItems, loadCall, type Database, type LoadedCall } from "@patchbay/persistence";
import { LRUCache } from "lru-cache";
import { callEndedError, LiveCall } from "./live-call.ts";

export interface CallReference {
  workspaceId: string;
  id: string;
}

const CACHE_BYTES = 64 * 1024 * 1024;
const BYTES_PER_CALL = 4096;

/** Gives all work on a call the same `LiveCall`, and keeps recent ones so that a run need not read its call. */
export class LiveCalls {
  readonly #database: Database;
  readonly #inUse = new Map<string, { call: LiveCall; users: number }>();
  readonly #recent = new LRUCache<string, LiveCall>({
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ bag, transcript, assignment }) =>
      BYTES_PER_CALL + 2 * (bag.bytes + transcript.bytes + (assignment.rendered?.prompt.length ?? 0)),
  });

  constructor(database: Database) {
    this.#database = database;
  }

  /** The copy may be behind. Work that claims a run or a turn finds out by doing so; other work calls `refresh`. */
  async use<Result>(reference: CallReference, work: (call: LiveCall) => Promise<Result>): Promise<Result> {
    const call = this.#find(reference.id) ?? (await this.#load(reference));
    if (call.workspaceId !== reference.workspaceId) throw callNotFoundError();
    return this.hold(call, work);
  }

  async hold<Result>(call: LiveCall, work: (call: LiveCall) => Promise<Result>): Promise<Result> {
    const entry = this.#inUse.get(call.id) ?? { call, users: 0 };
    this.#inUse.set(call.id, entry);
    entry.users++;
    try {
      return await work(entry.call);
    } finally {
      if (--entry.users === 0) {
        this.#inUse.delete(call.id);
        // Deleting first has the size measured again.
        this.#recent.delete(call.id);
        if (entry.call.isOpen) this.#recent.set(call.id, entry.call);
      }
    }
  }

  async refresh(call: LiveCall): Promise<void> {
    const record = await loadCall(this.#database, call.id);
    if (record && record.contactKey !== null) return call.absorb(record);
    call.noteStatus("ended");
    throw new CallErasedError();
  }

  /** Brings a copy up to what a claim reported. */
  async catchUp(call: LiveCall, reported: Pick<LiveCall, "status" | "revision">): Promise<void> {
    call.noteStatus(reported.status);
    if (reported.revision > call.revision) await this.refresh(call);
  }

  async items(call: LiveCall): Promise<readonly Item[]> {
    if (!call.transcript.isComplete) {
      const { revision } = call;
      call.transcript.absorb(await listItems(this.#database, call.id));
      call.transcript.isComplete = call.revision === revision;
    }
    return call.transcript.items;
  }

  inUse(id: string): LiveCall | undefined {
    return this.#inUse.get(id)?.call;
  }

  watched(): LiveCall[] {
    return Array.from(this.#inUse.values(), ({ call }) => call).filter(({ isWatched }) => isWatched);
  }

  forget(id: string): void {
    this.#find(id)?.noteStatus("ended");
    this.#recent.delete(id);
  }

  #find(id: string): LiveCall | undefined {
    return this.inUse(id) ?? this.#recent.get(id);
  }

  async #load(reference: CallReference): Promise<LiveCall> {
    const record = await loadOwnCall(this.#database, reference);
    if (record.contactKey === null) throw new CallErasedError();
    // Another request may have loaded it meanwhile; `hold` then hands out that one.
    return this.#find(reference.id) ?? new LiveCall(record);
  }
}

export async function loadOwnCall(
  database: Database,
  { id, workspaceId }: CallReference,
): Promise<LoadedCall> {
  const record = await loadCall(database, id);
  if (record?.workspaceId !== workspaceId) throw callNotFoundError();
  return record;
}

export class CallErasedError extends PatchbayError {
  constructor() {
    super("CONFLICT", `${callEndedError().message} Its contact was erased.`);
  }
}

/** For work that has nothing left to do once its call is erased. */
export function ignoreErasure(error: unknown): void {
  if (!(error instanceof CallErasedError)) throw error;
}

function callNotFoundError(): PatchbayError {
  return new PatchbayError("NOT_FOUND", "There is no call with this id.");
}
