import { isDeepStrictEqual } from "node:util";
import type { Retention, Workspace } from "@patchbay/definitions";
import { createId, type Commit, type Database, type rows } from "@patchbay/persistence";
import { generateKey, toStoredKey } from "./keys.ts";

const FIRST_KEY = { name: "First key", role: "admin" } as const;

export class Workspaces {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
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
    await this.#insert({ id, name, slug: id, isSample }, key);
    return { id, key };
  }

  /** Gives an empty database its first workspace. The fixed slug lets only one of several servers do so. */
  async bootstrap(key: string): Promise<void> {
    if (!(await this.isEmpty())) return;
    await this.#insert({ id: createId("ws"), name: "Default", slug: "default", isSample: false }, key);
  }

  async isEmpty(): Promise<boolean> {
    return (await this.#database.prisma.workspace.findFirst({ select: { id: true } })) === null;
  }

  async get(id: string): Promise<Workspace> {
    return present(await this.#database.prisma.workspace.findUniqueOrThrow({ where: { id } }));
  }

  async findSampleId(): Promise<string | undefined> {
    return (await this.#database.prisma.workspace.findFirst({ where: { isSample: true } }))?.id;
  }

  async rename(id: string, name: string, commit: Commit): Promise<Workspace> {
    const current = await this.get(id);
    if (current.name === name) return current;
    return commit(async ({ prisma }) =>
      present(await prisma.workspace.update({ where: { id }, data: { name } })),
    );
  }

  async getRetention(id: string): Promise<Retention> {
    return presentRetention(await this.#database.prisma.workspace.findUniqueOrThrow({ where: { id } }));
  }

  async setRetention(id: string, patch: Partial<Retention>, commit: Commit): Promise<Retention> {
    const current = await this.getRetention(id);
    if (isDeepStrictEqual({ ...current, ...patch }, current)) return current;
    const data = { traceDays: patch.trace_days, transcriptDays: patch.transcript_days };
    return commit(async ({ prisma }) =>
      presentRetention(await prisma.workspace.update({ where: { id }, data })),
    );
  }

  /** For a workspace that was never used: its keys, secrets, tools and agents go, but calls would stay. */
  async discard(id: string): Promise<void> {
    await this.#database.prisma.workspace.deleteMany({ where: { id } });
  }

  /** Stores the workspace and its first key or, if the slug is taken, neither. */
  #insert(workspace: Pick<rows.Workspace, "id" | "name" | "slug" | "isSample">, key: string): Promise<void> {
    const firstKey = { ...toStoredKey(key, FIRST_KEY), workspaceId: workspace.id };
    return this.#database.transaction(async ({ prisma }) => {
      const { count } = await prisma.workspace.createMany({ data: workspace, skipDuplicates: true });
      if (count > 0) await prisma.apiKey.create({ data: firstKey });
    });
  }
}

function presentRetention({ traceDays, transcriptDays }: rows.Workspace): Retention {
  return { trace_days: traceDays, transcript_days: transcriptDays };
}

function present({ id, name, isSample, createdAt }: rows.Workspace): Workspace {
  return { id, name, is_sample: isSample, created_at: createdAt.toISOString() };
}
