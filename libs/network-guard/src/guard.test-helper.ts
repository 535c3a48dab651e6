import { onTestFinished } from "vitest";
import {
  createNetworkGuard,
  type GuardedRequest,
  type NetworkGuard,
  type NetworkGuardOptions,
} from "./index.ts";

/** A guard that may reach the test's own loopback servers, closed when the test ends. */
export function testGuard(options?: NetworkGuardOptions): NetworkGuard {
  const guard = createNetworkGuard({ allow: "127.0.0.1", ...options });
  onTestFinished(() => guard.close());
  return guard;
}

export function get(origin: string, changes?: Partial<GuardedRequest>): GuardedRequest {
  return {
    origin,
    path: "/",
    method: "GET",
    headers: [],
    body: null,
    timeoutMs: 20_000,
    maxBytes: 2 ** 20,
    ...changes,
  };
}
