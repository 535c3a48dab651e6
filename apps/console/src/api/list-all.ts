import type { Page } from "@patchbay/definitions";

export async function listAll<Item>(list: (cursor?: string) => Promise<Page<Item>>): Promise<Item[]> {
  const items: Item[] = [];
  for (let page = await list(); ; page = await list(page.next_cursor)) {
    items.push(...page.items);
    if (page.next_cursor === null) return items;
  }
}
