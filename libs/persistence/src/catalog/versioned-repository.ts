import { isDeepStrictEqual } from "node:util";
import type { PageInput } from "@patchbay/definitions";
import pg from "pg";
import type { Queryable } from "../queryable.ts";

export type VersionedKind = "tool" | "agent";

/** The version of each tool, by tool id. */
export type Pins = Record<string, number>;

export interface DraftRow<Definition> {
  id: string;
  draft: Definition;
  revision: number;
  publishedVersion: number | null;
  /** Compared as text, because the order of headers and of a schema's properties matters. */
  differsFromLive: boolean;
  /** The definition and the pins of the live version. */
  live: Definition | null;
  pins: Pins | null;
  createdAt: Date;
  updatedAt: Date;
}

export interface VersionSummaryRow {
  version: number;
  changelog: string | null;
  createdAt: Date;
}

export interface VersionRow<Definition> extends VersionSummaryRow {
  definition: Definition;
  /** Only an agent has any. */
  pins: Pins | null;
}

export interface LivePointer {
  id: string;
  publishedVersion: number | null;
}

export interface VersionKey {
  id: string;
  version: number;
}

export class LiveVersionChangedError extends Error {}

/** An error, so that the transaction is undone with all that was to record the change. */
export class AlreadyLiveError extends Error {
  readonly version: number;

  constructor(version: number) {
    super(`Version ${version} is the same, and live.`);
    this.version = version;
  }
}

const UNIQUE_VIOLATION = "23505";
export type NewVersion<Definition> = Pick<VersionRow<Definition>, "definition" | "changelog" | "pins">;

const VERSION_SUMMARY = `version, changelog, created_at AS "createdAt"`;
const POINTER = `id, published_version AS "publishedVersion"`;
const DIFFERS_FROM_LIVE = "d.draft::text IS DISTINCT FROM v.definition::text";
/** A deleted row stays, without a name, for the calls that pinned its versions. */
const IN_WORKSPACE = "d.workspace_id = $1 AND d.name IS NOT NULL";

/**
 * Drafts and versions, of tools or of agents. It is SQL rather than Prisma so that one text serves both pairs
 * of tables, and so that a definition is stored as the very JSON that it is.
 */
export class VersionedRepository<Definition extends { name: string }> {
  readonly #database: Queryable;
  readonly #kind: VersionedKind;
  readonly #pins: string;

  constructor(database: Queryable, kind: VersionedKind) {
    this.#database = database;
    this.#kind = kind;
    this.#pins = kind === "agent" ? "v.pins" : "NULL AS pins";
  }

  /** The same rows, read and written as part of a transaction that is under way. */
  through(transaction: Queryable): VersionedRepository<Definition> {
    return new VersionedRepository(transaction, this.#kind);
  }

  async insert(
    workspaceId: string,
    id: string,
    draft: Definition,
  ): Promise<DraftRow<Definition> | "name_taken"> {
    const [row] = await this.#write(
      `INSERT INTO ${this.#kind}s (workspace_id, id, name, draft, updated_at) VALUES ($1, $2, $3, $4, now())
       ON CONFLICT (workspace_id, name) DO NOTHING`,
      [workspaceId, id, draft.name, JSON.stringify(draft)],
    );
    return row ?? "name_taken";
  }

  /** Saves only if the row is still at `revision`. */
  async save(
    { id, revision }: { id: string; revision: number },
    draft: Definition,
  ): Promise<DraftRow<Definition> | "name_taken" | "stale"> {
    try {
      const [row] = await this.#write(
        `UPDATE ${this.#kind}s SET name = $3, draft = $4, revision = revision + 1, updated_at = now()
         WHERE id = $1 AND revision = $2 AND name IS NOT NULL`,
        [id, revision, draft.name, JSON.stringify(draft)],
      );
      return row ?? "stale";
    } catch (error) {
      if (error instanceof pg.DatabaseError && error.code === UNIQUE_VIOLATION) return "name_taken";
      throw error;
    }
  }

  /** Returns whether there was such a row. */
  async delete(workspaceId: string, id: string): Promise<boolean> {
    const rows = await this.#database.query(
      `UPDATE ${this.#kind}s d SET name = NULL, updated_at = now() WHERE ${IN_WORKSPACE} AND id = $2 RETURNING id`,
      [workspaceId, id],
    );
    return rows.length > 0;
  }

  findMany(workspaceId: string, ids: string[]): Promise<DraftRow<Definition>[]> {
    return this.#read("AND d.id = ANY($2)", [workspaceId, ids]);
  }

  list(
    workspaceId: string,
    { limit, cursor, name }: PageInput & { name?: string },
  ): Promise<DraftRow<Definition>[]> {
    return this.#read(
      "AND ($2::text IS NULL OR d.id < $2) AND ($3::text IS NULL OR d.name = $3) ORDER BY d.id DESC LIMIT $4",
      [workspaceId, cursor, name, limit + 1],
    );
  }

  /** Those whose draft is not their live version. */
  listEdited(workspaceId: string): Promise<DraftRow<Definition>[]> {
    return this.#read(`AND ${DIFFERS_FROM_LIVE}`, [workspaceId]);
  }

  listAll(workspaceId: string): Promise<DraftRow<Definition>[]> {
    return this.#read("ORDER BY d.id DESC", [workspaceId]);
  }

  async findPointer(workspaceId: string, id: string): Promise<LivePointer | undefined> {
    const text = `SELECT ${POINTER} FROM ${this.#kind}s d WHERE ${IN_WORKSPACE} AND id = $2`;
    const statement = { name: `find_${this.#kind}_pointer`, text };
    return (await this.#database.query<LivePointer>(statement, [workspaceId, id]))[0];
  }

  listPointers(workspaceId: string): Promise<(LivePointer & { name: string })[]> {
    return this.#database.query(
      `SELECT ${POINTER}, name FROM ${this.#kind}s d WHERE ${IN_WORKSPACE} ORDER BY name`,
      [workspaceId],
    );
  }

  /** Adds the next version and makes it the live one, unless that is the same. With `over`, only while that version is live. */
  publish(
    id: string,
    { definition, changelog, pins }: NewVersion<Definition>,
    over?: number,
  ): Promise<{ version: number }> {
    const kind = this.#kind;
    return this.#database.transaction(async (transaction) => {
      // A statement of its own, so that the next one sees the version of whoever held the lock before.
      const [locked] = await transaction.query<{ live: number | null }>(
        `SELECT published_version AS live FROM ${kind}s WHERE id = $1 FOR UPDATE`,
        [id],
      );
      if (over !== undefined && locked?.live !== over) throw new LiveVersionChangedError();
      const live = locked?.live ? await this.through(transaction).findVersion(id, locked.live) : undefined;
      const text = JSON.stringify(definition);
      if (live && JSON.stringify(live.definition) === text && isDeepStrictEqual(live.pins, pins))
        throw new AlreadyLiveError(live.version);
      const [row] = await transaction.query<{ version: number }>(
        `WITH added AS (
           INSERT INTO ${kind}_versions (${kind}_id, version, definition, changelog ${pins ? ", pins" : ""})
           SELECT $1, coalesce(max(version), 0) + 1, $2::json, $3 ${pins ? ", $4::json" : ""}
           FROM ${kind}_versions WHERE ${kind}_id = $1
           RETURNING version
         )
         UPDATE ${kind}s SET published_version = added.version, updated_at = now()
         FROM added WHERE id = $1 RETURNING added.version`,
        [id, text, changelog, ...(pins ? [JSON.stringify(pins)] : [])],
      );
      if (!row) throw new Error(`The ${kind} ${id} vanished while it was published.`);
      return row;
    });
  }

  /** Returns nothing if there is no such version. */
  async setLive(id: string, version: number): Promise<DraftRow<Definition> | undefined> {
    const kind = this.#kind;
    const [row] = await this.#write(
      `UPDATE ${kind}s SET published_version = $2, updated_at = now()
       WHERE id = $1 AND EXISTS (SELECT 1 FROM ${kind}_versions WHERE ${kind}_id = $1 AND version = $2)`,
      [id, version],
    );
    return row;
  }

  async findVersion(id: string, version: number): Promise<VersionRow<Definition> | undefined> {
    const [row] = await this.#database.query<VersionRow<Definition>>(
      `SELECT ${VERSION_SUMMARY}, definition, ${this.#pins}
       FROM ${this.#kind}_versions v WHERE ${this.#kind}_id = $1 AND version = $2::bigint`,
      [id, version],
    );
    return row;
  }

  findVersions(keys: VersionKey[]): Promise<(VersionKey & VersionRow<Definition>)[]> {
    return this.#database.query(
      `SELECT ${this.#kind}_id AS id, ${VERSION_SUMMARY}, definition, ${this.#pins} FROM ${this.#kind}_versions v
       WHERE (${this.#kind}_id, version) IN (SELECT * FROM unnest($1::text[], $2::int[]))`,
      [keys.map(({ id }) => id), keys.map(({ version }) => version)],
    );
  }

  listVersions(
    id: string,
    { limit, before }: { limit: number; before?: number },
  ): Promise<VersionSummaryRow[]> {
    return this.#database.query(
      `SELECT ${VERSION_SUMMARY} FROM ${this.#kind}_versions
       WHERE ${this.#kind}_id = $1 AND ($2::int IS NULL OR version < $2) ORDER BY version DESC LIMIT $3`,
      [id, before, limit + 1],
    );
  }

  #read(rest: string, values: unknown[]): Promise<DraftRow<Definition>[]> {
    return this.#query(`${this.#selectFrom(`${this.#kind}s`)} WHERE ${IN_WORKSPACE} ${rest}`, values);
  }

  #write(statement: string, values: unknown[]): Promise<DraftRow<Definition>[]> {
    return this.#query(`WITH written AS (${statement} RETURNING *) ${this.#selectFrom("written")}`, values);
  }

  /** Most drafts are the same as their live version, which is then not sent and parsed a second time. */
  async #query(text: string, values: unknown[]): Promise<DraftRow<Definition>[]> {
    const rows = await this.#database.query<DraftRow<Definition>>(text, values);
    return rows.map((row) => (row.differsFromLive ? row : { ...row, live: row.draft }));
  }

  #selectFrom(drafts: string): string {
    return `SELECT d.id, d.draft, d.revision, d.published_version AS "publishedVersion",
                   ${DIFFERS_FROM_LIVE} AS "differsFromLive",
                   CASE WHEN ${DIFFERS_FROM_LIVE} THEN v.definition END AS live,
                   ${this.#pins}, d.created_at AS "createdAt", d.updated_at AS "updatedAt"
            FROM ${drafts} d
            LEFT JOIN ${this.#kind}_versions v ON v.${this.#kind}_id = d.id AND v.version = d.published_version`;
  }
}
