import {
  notFound,
  PatchbayError,
  toPage,
  versionNumberSchema,
  type DraftState,
  type Findings,
  type Page,
  type PageInput,
  type Publication,
  type PublishInput,
  type VersionSummary,
} from "@patchbay/definitions";
import {
  AlreadyLiveError,
  createId,
  type VersionedRepository,
  type Commit,
  type DraftRow,
  type LivePointer,
  type NewVersion,
  type Pins,
  type Queryable,
  type VersionedKind,
  type VersionSummaryRow,
} from "@patchbay/persistence";
import { invalid } from "./invalid.ts";
import { nameCopy } from "./name-copy.ts";

/** What the checks found, and what a version published now would pin. */
export interface Review extends Findings {
  pins: Pins | null;
}

/** A change to which version of a tool or an agent is live. */
export type LiveChange<Definition> =
  | { action: "publish" | "rollback"; id: string; definition: Definition; pins: Pins | null }
  | { action: "delete"; id: string };

export type LiveWrite<Result> = (transaction: Queryable) => Promise<Result>;

/** One draft, and immutable versions of which one is live: all that tools and agents share. */
export abstract class Versioned<Definition extends { name: string }, Resource> {
  readonly #kind: VersionedKind;
  readonly #repository: VersionedRepository<Definition>;
  readonly #commit: Commit;

  constructor(kind: VersionedKind, repository: VersionedRepository<Definition>, commit: Commit) {
    this.#kind = kind;
    this.#repository = repository;
    this.#commit = commit;
  }

  protected abstract review(workspaceId: string, definition: Definition): Promise<Review>;

  /** What this version would break by going live. Only publishing asks: an editor calls `validate` as it goes. */
  protected async findRegressions(_id: string, _definition: Definition): Promise<Findings["errors"]> {
    return [];
  }

  /** Every write that changes the live version goes through here, to be refused for the sake of what depends on it. */
  protected async changeLive<Result>(
    _workspaceId: string,
    _change: LiveChange<Definition>,
    write: LiveWrite<Result>,
    commit = this.#commit,
  ): Promise<{ result: Result; warnings: Findings["warnings"] }> {
    return { result: await commit(write), warnings: [] };
  }

  /** Looks up once whatever it takes to show any number of the workspace's rows, which have these pins. */
  protected abstract presenter(
    workspaceId: string,
    pins: (Pins | null)[],
  ): Promise<(row: DraftRow<Definition>) => Resource>;

  async create(workspaceId: string, definition: Definition, id = createId(this.#kind)): Promise<Resource> {
    const row = await this.#repository.insert(workspaceId, id, definition);
    if (row === "name_taken") throw this.#nameTaken(definition);
    return this.#present(workspaceId, row);
  }

  /** A new draft like this one's, under the first name for a copy that is free. */
  async duplicate(workspaceId: string, id: string): Promise<Resource> {
    const { draft } = await this.getRow(workspaceId, id);
    for (let count = 1; ; count++) {
      const copy = { ...draft, name: nameCopy(this.#kind, draft.name, count) };
      const row = await this.#repository.insert(workspaceId, createId(this.#kind), copy);
      if (row !== "name_taken") return this.#present(workspaceId, row);
    }
  }

  async get(workspaceId: string, id: string): Promise<Resource> {
    return this.#present(workspaceId, await this.getRow(workspaceId, id));
  }

  async list(workspaceId: string, input: PageInput & { name?: string }): Promise<Page<Resource>> {
    return this.presentPage(workspaceId, await this.#repository.list(workspaceId, input), input.limit);
  }

  /** Replaces the fields that are sent. Concurrent changes to different fields both stay. */
  async update(
    workspaceId: string,
    { id, revision, ...changes }: { id: string; revision?: number } & Partial<Definition>,
  ): Promise<Resource> {
    for (;;) {
      const current = await this.getRow(workspaceId, id, revision);
      const draft = { ...current.draft, ...changes };
      const row = await this.#repository.save(current, draft);
      if (row === "name_taken") throw this.#nameTaken(draft);
      if (row !== "stale") return this.#present(workspaceId, row);
    }
  }

  /** Frees the name. Versions stay, for the agents and calls that pinned them. */
  async delete(workspaceId: string, id: string, commit?: Commit): Promise<void> {
    const write: LiveWrite<void> = async (transaction) => {
      if (!(await this.#repository.through(transaction).delete(workspaceId, id)))
        throw notFound(this.#kind, id);
    };
    await this.changeLive(workspaceId, { action: "delete", id }, write, commit);
  }

  async validate(workspaceId: string, id: string): Promise<Findings> {
    const { errors, warnings } = await this.review(workspaceId, (await this.getRow(workspaceId, id)).draft);
    return { errors, warnings };
  }

  async publish(
    workspaceId: string,
    { id, changelog, revision }: PublishInput,
    commit?: Commit,
  ): Promise<Publication> {
    const { draft } = await this.getRow(workspaceId, id, revision);
    const { errors, warnings, pins } = await this.review(workspaceId, draft);
    if (errors.length === 0) errors.push(...(await this.findRegressions(id, draft)));
    if (errors.length > 0) throw invalid(`The ${this.#kind} cannot be published.`, errors);
    const version = { definition: draft, changelog: changelog ?? null, pins };
    const published = await this.addVersion(workspaceId, { id }, version, commit);
    const further = published.warnings.filter(({ path }) => !warnings.some((known) => known.path === path));
    return { ...published, warnings: [...warnings, ...further] };
  }

  /** Makes a version the live one. The draft stays as it is. */
  async rollback(workspaceId: string, id: string, version: number, commit?: Commit): Promise<Resource> {
    const { definition, pins } = await this.getVersion(workspaceId, id, version);
    const present = await this.presenter(workspaceId, [pins]);
    const write: LiveWrite<Resource> = async (transaction) => {
      const row = await this.#repository.through(transaction).setLive(id, version);
      if (!row) throw noSuchVersion(this.#kind, id, version);
      return present(row);
    };
    return (await this.changeLive(workspaceId, { action: "rollback", id, definition, pins }, write, commit))
      .result;
  }

  async listVersions(
    workspaceId: string,
    id: string,
    { limit, cursor }: PageInput,
  ): Promise<Page<VersionSummary>> {
    const pointer = await this.getPointer(workspaceId, id);
    const before = cursor === undefined ? undefined : Number(cursor);
    if (!versionNumberSchema.optional().safeParse(before).success) {
      throw new PatchbayError("BAD_REQUEST", "The cursor is not a next_cursor of this list.");
    }
    const rows = await this.#repository.listVersions(id, { limit, before });
    return toPage(
      rows.map((row) => summarize(row, pointer)),
      limit,
      ({ version }) => String(version),
    );
  }

  async getVersion(
    workspaceId: string,
    id: string,
    version: number,
  ): Promise<VersionSummary & { definition: Definition; pins: Pins }> {
    const pointer = await this.getPointer(workspaceId, id);
    const row = await this.#repository.findVersion(id, version);
    if (!row) throw noSuchVersion(this.#kind, id, version);
    return { ...summarize(row, pointer), definition: row.definition, pins: row.pins ?? {} };
  }

  /** Adds none if the live version is the same. With `over`, only while that version is live. */
  protected async addVersion(
    workspaceId: string,
    { id, over }: { id: string; over?: number },
    version: NewVersion<Definition>,
    commit?: Commit,
  ): Promise<Publication> {
    try {
      const { result, warnings } = await this.changeLive(
        workspaceId,
        { action: "publish", id, ...version },
        (transaction) => this.#repository.through(transaction).publish(id, version, over),
        commit,
      );
      return { ...result, unchanged: false, warnings };
    } catch (error) {
      if (!(error instanceof AlreadyLiveError)) throw error;
      return { version: error.version, unchanged: true, warnings: [] };
    }
  }

  protected async getRow(workspaceId: string, id: string, revision?: number): Promise<DraftRow<Definition>> {
    const [row] = await this.#repository.findMany(workspaceId, [id]);
    if (!row) throw notFound(this.#kind, id);
    if (revision !== undefined && revision !== row.revision) {
      throw new PatchbayError(
        "CONFLICT",
        `The ${this.#kind} is at revision ${row.revision}, not ${revision}. Read it again and redo your change.`,
      );
    }
    return row;
  }

  protected async getPointer(workspaceId: string, id: string): Promise<LivePointer> {
    const pointer = await this.#repository.findPointer(workspaceId, id);
    if (!pointer) throw notFound(this.#kind, id);
    return pointer;
  }

  protected async presentPage(
    workspaceId: string,
    rows: DraftRow<Definition>[],
    limit: number,
  ): Promise<Page<Resource>> {
    const page = toPage(rows, limit, (row) => row.id);
    const pins = page.items.map((row) => row.pins);
    return { ...page, items: page.items.map(await this.presenter(workspaceId, pins)) };
  }

  async #present(workspaceId: string, row: DraftRow<Definition>): Promise<Resource> {
    return (await this.presenter(workspaceId, [row.pins]))(row);
  }

  #nameTaken({ name }: Definition): PatchbayError {
    return new PatchbayError("CONFLICT", `Another ${this.#kind} is already named '${name}'.`);
  }
}

export function noSuchVersion(kind: VersionedKind, id: string, version: number): PatchbayError {
  return new PatchbayError("NOT_FOUND", `The ${kind} '${id}' has no version ${version}.`);
}

export function presentDraft<Definition>(row: DraftRow<Definition>): DraftState & Definition {
  return {
    id: row.id,
    ...row.draft,
    revision: row.revision,
    published_version: row.publishedVersion,
    has_unpublished_changes: row.differsFromLive,
    created_at: row.createdAt.toISOString(),
    updated_at: row.updatedAt.toISOString(),
  };
}

function summarize(
  { version, changelog, createdAt }: VersionSummaryRow,
  pointer: LivePointer,
): VersionSummary {
  return {
    version,
    changelog,
    live: version === pointer.publishedVersion,
    created_at: createdAt.toISOString(),
  };
}
