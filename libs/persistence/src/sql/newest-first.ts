import { toPage, type Page, type PageInput } from "@patchbay/definitions";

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

/** A page of a workspace's rows of one Prisma model, each as `present` shows it. */
export async function listNewestFirst<Row extends { id: string }, Item>(
  model: { findMany(args: ReturnType<typeof newestFirst>): PromiseLike<NoInfer<Row>[]> },
  workspaceId: string,
  page: PageInput,
  present: (row: Row) => Item,
): Promise<Page<Item>> {
  const rows = await model.findMany(newestFirst(workspaceId, page));
  const { items, next_cursor } = toPage(rows, page.limit, ({ id }) => id);
  return { items: items.map(present), next_cursor };
}
