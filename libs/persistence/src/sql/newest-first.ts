import type { PageInput } from "@patchbay/definitions";

/** Prisma's arguments for a page of a workspace's rows, with the one extra row that `toPage` needs. */
export function newestFirst(
  workspaceId: string,
  { limit, cursor }: PageInput,
): { where: { workspaceId: string; id?: { lt: string } }; orderBy: { id: "desc" }; take: number } {
  return {
    where: { workspaceId, ...(cursor !== undefined && { id: { lt: cursor } }) },
    orderBy: { id: "desc" },
    take: limit + 1,
  };
}
