import { useSyncExternalStore } from "react";

function subscribe(listener: () => void): () => void {
  addEventListener("hashchange", listener);
  return () => removeEventListener("hashchange", listener);
}

/** The secret after the `#` of a one-time link. Pasting a new link over an old one reloads nothing. */
export function useLinkToken(): string {
  return useSyncExternalStore(subscribe, () => location.hash.slice(1));
}

/** For the mutation that spends a link: asking about the link again would only find it used. */
export const SPENDS_LINK = { showsError: true, keepsCache: true };
