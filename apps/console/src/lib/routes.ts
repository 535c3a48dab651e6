const withQuery = (path: string, query: Record<string, string>): string =>
  `${path}?${new URLSearchParams(query)}`;

/** The address of each object. A static export has no `[id]` routes, so ids are in the query string. */
export const routes = {
  tool: (id: string): string => withQuery("/tools/edit", { id }),
  agent: (id: string): string => withQuery("/agents/edit", { id }),
  call: (id: string): string => withQuery("/calls/view", { id }),
  contact: (key: string): string => withQuery("/contacts/view", { key }),
  run: (id: string): string => withQuery("/runs/view", { id }),
  batch: (id: string): string => withQuery("/batches/view", { id }),
  webhook: (id: string): string => withQuery("/webhooks/view", { id }),
  calls: (filter: Record<string, string>): string => withQuery("/calls", filter),
  runs: (filter: Record<string, string>): string => withQuery("/runs", filter),
};
