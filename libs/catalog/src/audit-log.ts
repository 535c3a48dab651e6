import type { AuditEntry, Page, PageInput } from "@patchbay/definitions";
import { getMember, type JsonObject, type JsonValue } from "@patchbay/json";
import { createId, listNewestFirst, type Commit, type Queryable, type rows } from "@patchbay/persistence";

interface NewAuditEntry {
  workspaceId: string;
  action: AuditEntry["action"];
  /** Of the `Principal` who acts. Null for the operator, on the server's own machine. */
  credentialId: string | null;
}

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

  /**
   * Commits a change together with its entry, whose target is named by `input` or else by the change's result.
   * A service that finds nothing to change does not call it.
   */
  recording({ credentialId, ...entry }: NewAuditEntry, input?: JsonValue): Commit {
    // A session's credential is its user's id, and then its workspace's.
    const actorId = credentialId?.split(" ")[0] ?? null;
    return (change) =>
      this.#database.transaction(async (transaction) => {
        const result = await change(transaction);
        const target = targetIn([input, result as JsonValue]);
        const actor = await describeActor(transaction, actorId);
        await transaction.prisma.auditEntry.create({
          data: { ...entry, id: createId("audit"), target, actor },
        });
        return result;
      });
  }

  list(workspaceId: string, page: PageInput): Promise<Page<AuditEntry>> {
    return listNewestFirst(this.#database.prisma.auditEntry, workspaceId, page, present);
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

/** An entry keeps the actor's name as it is now, since a member can leave. */
async function describeActor({ prisma }: Queryable, id: string | null): Promise<AuditEntry["actor"]> {
  const key = id && (await prisma.apiKey.findUnique({ where: { id } }));
  if (key) return { type: "key", id, name: key.name };
  const user = id && (await prisma.user.findUnique({ where: { id } }));
  return user ? { type: "member", id, name: user.email } : { type: "operator", id: null, name: null };
}

function present({ id, action, target, actor, createdAt }: rows.AuditEntry): AuditEntry {
  return { id, action, target, actor, created_at: createdAt.toISOString() } as AuditEntry;
}
