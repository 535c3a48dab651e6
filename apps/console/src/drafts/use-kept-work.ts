import { useEffect, useState } from "react";
import { shelfEvents, type BrowserShelf, type KeptWork } from "./draft-shelf.ts";

/** What other editors of a draft have left unsaved in this browser, and the way to discard a piece of it. */
export function useKeptWork<Value>(
  shelf: BrowserShelf<Value>,
): [KeptWork<Value>[], (work: KeptWork<Value>) => void] {
  const [kept, setKept] = useState(() => shelf.others());

  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const refresh = (): void => setKept(shelf.others());
    addEventListener("focus", refresh, { signal });
    addEventListener("storage", refresh, { signal });
    shelfEvents.addEventListener("change", refresh, { signal });
    return () => listening.abort();
  }, [shelf]);

  function discard(work: KeptWork<Value>): void {
    shelf.discard(work);
    setKept(shelf.others());
  }
  return [kept, discard];
}
