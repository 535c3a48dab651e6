"use client";

import { useCallback, useEffect, useRef, useState, useSyncExternalStore } from "react";
import type { JsonObject } from "./json-value.ts";
import { IDLE_STATE } from "./web/call-store.ts";
import type { RpcHandler, WebCallOptions, WebCallState } from "./web/web-call-types.ts";
import { WebCall } from "./web/web-call.ts";

export interface UseWebCall extends WebCallState {
  /** Null before the first `join`. */
  call: WebCall | null;
  /** Leaves the last call, if there was one, and joins this one. A failure becomes `error`. */
  join: (options: WebCallOptions) => WebCall;
}

/** A web call for as long as the component is mounted. `handlers` answer `frontend_rpc`, each as it was last rendered. */
export function useWebCall({ handlers }: { handlers?: Record<string, RpcHandler> } = {}): UseWebCall {
  const [call, setCall] = useState<WebCall | null>(null);
  const current = useRef<WebCall | null>(null);
  const isMounted = useRef(true);

  useEffect(() => {
    isMounted.current = true;
    return () => {
      isMounted.current = false;
      current.current?.leave();
    };
  }, []);

  useEffect(() => {
    const removers = Object.entries(handlers ?? {}).map(([method, handler]) => call?.handle(method, handler));
    return () => removers.forEach((remove) => remove?.());
  }, [call, handlers]);

  const join = useCallback((options: WebCallOptions) => {
    current.current?.leave();
    const next = (current.current = new WebCall(options));
    // The token may arrive after the person has gone elsewhere.
    if (isMounted.current) next.join().catch(() => {});
    setCall(next);
    return next;
  }, []);

  return { ...useCallState(call, (state) => state), call, join };
}

/** The readable userdata, for a component that should not render again with every word. */
export function useUserdata(call: WebCall | null): JsonObject {
  return useCallState(call, ({ userdata }) => userdata);
}

function useCallState<Part>(call: WebCall | null, select: (state: WebCallState) => Part): Part {
  const subscribe = useCallback((onChange: () => void) => call?.subscribe(onChange) ?? (() => {}), [call]);
  const read = (): Part => select(call?.state ?? IDLE_STATE);
  return useSyncExternalStore(subscribe, read, read);
}
