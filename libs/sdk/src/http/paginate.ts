export interface Page<Item> {
  items: Item[];
  /** Null on the last page. */
  next_cursor: string | null;
}

/** Await it for one page, or use `for await` for the items of all pages. */
export type PagePromise<Item, Answer = Page<Item>> = Promise<Answer> & AsyncIterable<Item>;

export function isPage({ items, next_cursor }: Partial<Page<unknown>>): boolean {
  return Array.isArray(items) && (next_cursor === null || typeof next_cursor === "string");
}

export function paginate<Item>(loadPage: (cursor?: string) => Promise<Page<Item>>): PagePromise<Item> {
  const first = loadPage();
  return Object.assign(first, {
    async *[Symbol.asyncIterator]() {
      for (let page = await first; ; page = await loadPage(page.next_cursor)) {
        yield* page.items;
        if (page.next_cursor === null) return;
      }
    },
  });
}
