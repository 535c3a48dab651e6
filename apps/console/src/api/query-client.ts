import { MutationCache, notifyManager, QueryCache, QueryClient } from "@tanstack/react-query";
import { toast } from "../ui/toast.tsx";
import { codeOf, messageOf } from "./errors.ts";
import { refreshInterval, timeFetches } from "./refresh-interval.ts";

declare module "@tanstack/react-query" {
  interface Register {
    mutationMeta: {
      /** Its caller shows the error, so there is no toast. */
      showsError?: boolean;
      /** It is frequent, as an autosave is, and updates the cache itself: nothing is fetched again. */
      keepsCache?: boolean;
    };
  }
}

export const SESSION_KEY = ["session"];

/** A refusal may mean that the person was signed out, removed or given another role. */
function recheckSession(error: unknown): void {
  const code = codeOf(error);
  if (code === "UNAUTHORIZED" || code === "FORBIDDEN")
    void queryClient.invalidateQueries({ queryKey: SESSION_KEY });
}

export const queryClient: QueryClient = new QueryClient({
  defaultOptions: {
    // The server may be on this machine, so the browser's idea of being offline says nothing.
    queries: {
      networkMode: "always",
      refetchInterval: refreshInterval,
      retry: (failures, error) => failures < 1 && codeOf(error) === undefined,
    },
    mutations: { networkMode: "always" },
  },
  queryCache: new QueryCache({
    onError: (error, { queryKey }) => queryKey[0] !== SESSION_KEY[0] && recheckSession(error),
  }),
  mutationCache: new MutationCache({
    // Fetching again whatever is on the screen is cheap, and no page can forget what its write made stale.
    onSuccess: (_data, _input, _result, { meta }) =>
      void (meta?.keepsCache || queryClient.invalidateQueries()),
    onError(error, _input, _result, { meta }) {
      recheckSession(error);
      // It may have been done, or refused because the screen is behind.
      if (!meta?.keepsCache) void queryClient.invalidateQueries();
      if (!meta?.showsError) toast.error(messageOf(error));
    },
  }),
});

timeFetches(queryClient.getQueryCache());

// Not the default timer: a button must be busy before the next click or key is handled.
notifyManager.setScheduler(queueMicrotask);

/** Calls `listener` as each mutation begins, until the returned function is called. */
export function onMutation(listener: () => void): () => void {
  return queryClient.getMutationCache().subscribe(({ type }) => type === "added" && listener());
}
