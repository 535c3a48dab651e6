import { toPage, type AuditEntry, type Page, type PageInput } from "@patchbay/definitions";
import { createId } from "../create-id.ts";
import type { Queryable } from "../queryable.ts";
import { newestFirst } from "../sql/newest-first.ts";

export interface NewAuditEntry extends Pick<AuditEntry, "action" | "target"> {
  workspaceId: string;
  /** Of an API key or a user. Null for the operator, on the server's own machine. */
  actorId: string | null;
}

export async function insertAuditEntry(
  transaction: Queryable,
  { actorId, ...entry }: NewAuditEntry,
): Promise<void> {
  const actor = await describeActor(transaction, actorId);
  await transaction.prisma.auditEntry.create({ data: { ...entry, id: createId("audit"), actor } });
}

export async function listAuditEntries(
  { prisma }: Queryable,
  workspaceId: string,
  page: PageInput,
): Promise<Page<AuditEntry>> {
  const entries = (await prisma.auditEntry.findMany(newestFirst(workspaceId, page))).map(
    ({ id, action, target, actor, createdAt }) => ({
      id,
      action,
      target,
      actor,
      created_at: createdAt.toISOString(),
    }),
  );
  return toPage(entries as AuditEntry[], page.limit, ({ id }) => id);
}

/** An entry keeps the actor's name as it is now, since a member can leave. */
async function describeActor({ prisma }: Queryable, id: string | null): Promise<AuditEntry["actor"]> {
  const key = id && (await prisma.apiKey.findUnique({ where: { id } }));
  if (key) return { type: "key", id, name: key.name };
  const user = id && (await prisma.user.findUnique({ where: { id } }));
  return user ? { type: "member", id, name: user.email } : { type: "operator", id: null, name: null };
}
