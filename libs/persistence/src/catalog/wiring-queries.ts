import type { Batch } from "@patchbay/definitions";
import type { Queryable } from "../queryable.ts";

export function listAnsweredNumbers(
  { prisma }: Queryable,
  workspaceId: string,
): Promise<{ number: string; agentId: string }[]> {
  return prisma.phoneNumber.findMany({
    where: { workspaceId, agentId: { not: null } },
    select: { number: true, agentId: true },
    orderBy: { number: "asc" },
  }) as ReturnType<typeof listAnsweredNumbers>;
}

/** Those that may still place a call. */
export function listOpenBatches(
  { prisma }: Queryable,
  workspaceId: string,
): Promise<{ id: string; settings: Pick<Batch, "name" | "agent_id" | "vars"> }[]> {
  return prisma.batch.findMany({
    where: { workspaceId, status: { in: ["importing", "running", "paused"] } },
    select: { id: true, settings: true },
    orderBy: { id: "asc" },
  }) as ReturnType<typeof listOpenBatches>;
}
