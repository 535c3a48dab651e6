import type { Queryable } from "../queryable.ts";

/** For a request that names a published agent and brings no key of ours. */
export async function findAgentWorkspace(
  { prisma }: Queryable,
  agentId: string,
): Promise<string | undefined> {
  const where = { id: agentId, name: { not: null }, publishedVersion: { not: null } };
  return (await prisma.agent.findFirst({ where, select: { workspaceId: true } }))?.workspaceId;
}
