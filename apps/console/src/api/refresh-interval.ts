import type { Query, QueryCache } from "@tanstack/react-query";
import { codeOf } from "./errors.ts";

const SHORTEST_MS = 5000;
/** So that an open page takes at most a fortieth of the time of a server that callers wait on. */
const PAUSE_PER_MS_TAKEN = 40;
const LONGEST_MS = 30_000;

const timings = new WeakMap<object, { startedAt: number; tookMs: number }>();

/** How soon what is on the screen is fetched again, unless its page asks otherwise. A hidden tab fetches nothing. */
export function refreshInterval(query: Pick<Query, "state" | "isStatic">): number | false {
  const { data, error } = query.state;
  // Asking again would put the loading state back in place of the refusal, every few seconds.
  if (query.isStatic() || (data === undefined && codeOf(error) !== undefined)) return false;
  const pause = (timings.get(query)?.tookMs ?? 0) * PAUSE_PER_MS_TAKEN;
  return Math.min(Math.max(SHORTEST_MS, pause), LONGEST_MS);
}

/** For a query whose subject is under way, and so is worth following closely. */
export function followWhile<Data>(isUnderWay: (data: Data) => boolean, everyMs: number) {
  return (query: Pick<Query, "isStatic"> & Pick<Query<Data, unknown>, "state">): number | false =>
    query.state.data !== undefined && isUnderWay(query.state.data)
      ? everyMs
      : refreshInterval(query as Query);
}

export function timeFetches(cache: QueryCache): void {
  cache.subscribe((event) => {
    if (event.type !== "updated") return;
    const [timing, now] = [timings.get(event.query), performance.now()];
    if (event.action.type === "fetch")
      timings.set(event.query, { startedAt: now, tookMs: timing?.tookMs ?? 0 });
    else if (timing && event.action.type === "success" && !event.action.manual)
      timing.tookMs = now - timing.startedAt;
  });
}
