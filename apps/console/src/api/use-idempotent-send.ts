import { useRef } from "react";
import { codeOf } from "./errors.ts";

type Send = <Answer>(subject: string, send: (idempotencyKey: string) => Promise<Answer>) => Promise<Answer>;

/** For what rings a phone. A form's tries for one subject share a key, so a click after a lost answer finds the first. */
export function useIdempotentSend(): Send {
  const keys = useRef(new Map<string, string>());
  return async (subject, send) => {
    // `randomUUID` is missing where the console is served without TLS.
    const key = keys.current.get(subject) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
    keys.current.set(subject, key);
    try {
      return await send(key);
    } catch (error) {
      const code = codeOf(error);
      // Nothing was done, and the key would get its refusal again even once the cause is gone.
      if (code === "BAD_REQUEST" || code === "NOT_FOUND") keys.current.delete(subject);
      if (code !== "CONFLICT") throw error;
      throw new Error("An earlier try may have gone through. Look under Calls before you start anew.", {
        cause: error,
      });
    }
  };
}
