import type { Page } from "@patchbay/definitions";

export type ListPage<Item> = (input: { limit: number; cursor?: string }) => Promise<Page<Item>>;

export async function listAll<Item>(list: ListPage<Item>): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | undefined;
  do {
    const page = await list({ limit: 200, cursor });
    items.push(...page.items);
    cursor = page.next_cursor ?? undefined;
  } while (cursor);
  return items;
}
