import type { Retention, Workspace } from "@patchbay/definitions";
import {
  createId,
  WorkspaceRepository,
  type Commit,
  type Database,
  type WorkspaceRow,
} from "@patchbay/persistence";
import { generateKey, toStoredKey } from "./keys.ts";

const FIRST_KEY = { name: "First key", role: "admin" } as const;

export class Workspaces {
  readonly #repository: WorkspaceRepository;

  constructor(database: Database) {
    this.#repository = new WorkspaceRepository(database);
  }

  /** A workspace starts with one admin key, which is returned this once. */
  async create({
    name,
    isSample = false,
  }: {
    name: string;
    isSample?: boolean;
  }): Promise<{ id: string; key: string }> {
    const [id, key] = [createId("ws"), generateKey()];
    await this.#repository.insert({ id, name, slug: id, isSample }, toStoredKey(key, FIRST_KEY));
    return { id, key };
  }

  /** Gives an empty database its first workspace. The fixed slug lets only one of several servers do so. */
  async bootstrap(key: string): Promise<void> {
    if (!(await this.isEmpty())) return;
    const workspace = { id: createId("ws"), name: "Default", slug: "default", isSample: false };
    await this.#repository.insert(workspace, toStoredKey(key, FIRST_KEY));
  }

  isEmpty(): Promise<boolean> {
    return this.#repository.isEmpty();
  }

  async get(id: string): Promise<Workspace> {
    return present(await this.#repository.get(id));
  }

  async findSampleId(): Promise<string | undefined> {
    return (await this.#repository.findSample())?.id;
  }

  rename(id: string, name: string, commit: Commit): Promise<Workspace> {
    return commit(async (transaction) =>
      present(await new WorkspaceRepository(transaction).update(id, { name })),
    );
  }

  async getRetention(id: string): Promise<Retention> {
    return presentRetention(await this.#repository.get(id));
  }

  setRetention(id: string, patch: Partial<Retention>, commit: Commit): Promise<Retention> {
    const data = { traceDays: patch.trace_days, transcriptDays: patch.transcript_days };
    return commit(async (transaction) =>
      presentRetention(await new WorkspaceRepository(transaction).update(id, data)),
    );
  }

  /** For a workspace that was never used: its keys, secrets, tools and agents go, but calls would stay. */
  discard(id: string): Promise<void> {
    return this.#repository.delete(id);
  }
}

function presentRetention({ traceDays, transcriptDays }: WorkspaceRow): Retention {
  return { trace_days: traceDays, transcript_days: transcriptDays };
}

function present({ id, name, isSample, createdAt }: WorkspaceRow): Workspace {
  return { id, name, is_sample: isSample, created_at: createdAt.toISOString() };
}
