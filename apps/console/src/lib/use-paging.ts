import { useRef } from "react";
import { useQueryString } from "./use-query-string.ts";

export interface Paging {
  cursor: string | undefined;
  forward: (cursor: string) => void;
  back: () => void;
}

/** Keeps a list's cursor in the query string. Cursors lead one way, so after a reload `back` goes to the first page. */
export function usePaging(): Paging {
  const [{ cursor }, change] = useQueryString();
  const cameFrom = useRef(new Map<string | undefined, string | undefined>());
  return {
    cursor,
    forward(next) {
      if (next !== cursor) cameFrom.current.set(next, cursor);
      change({ cursor: next });
    },
    back: () => change({ cursor: cameFrom.current.get(cursor) }),
  };
}
