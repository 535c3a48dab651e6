import type { AuditEntry, Page, PageInput } from "@patchbay/definitions";
import { getMember, type JsonObject, type JsonValue } from "@patchbay/json";
import {
  insertAuditEntry,
  listAuditEntries,
  type Commit,
  type NewAuditEntry,
  type Queryable,
} from "@patchbay/persistence";

/** Only these are copied, so that no value, key or URL can end up in the log. */
const TARGET_FIELDS = [
  "id",
  "name",
  "version",
  "role",
  "allowed_hosts",
  "tool_id",
  "agent_id",
  "number",
  "trace_days",
  "transcript_days",
];

export class AuditLog {
  readonly #database: Queryable;

  constructor(database: Queryable) {
    this.#database = database;
  }

  /** Commits a change together with its entry, whose target is named by `input` or else by the change's result. */
  recording(entry: Omit<NewAuditEntry, "target">, input?: JsonValue): Commit {
    return (change) =>
      this.#database.transaction(async (transaction) => {
        const result = await change(transaction);
        await insertAuditEntry(transaction, { ...entry, target: targetIn([input, result as JsonValue]) });
        return result;
      });
  }

  list(workspaceId: string, page: PageInput): Promise<Page<AuditEntry>> {
    return listAuditEntries(this.#database, workspaceId, page);
  }
}

function targetIn(sources: (JsonValue | undefined)[]): JsonObject {
  const target: JsonObject = {};
  for (const field of TARGET_FIELDS) {
    const value = sources.map((source) => getMember(source, field)).find((found) => found !== undefined);
    if (value !== undefined) target[field] = value;
  }
  return target;
}
