import { useRef } from "react";
import { randomId } from "../lib/random-id.ts";
import { codeOf } from "./errors.ts";

type Send = <Answer>(subject: string, send: (idempotencyKey: string) => Promise<Answer>) => Promise<Answer>;

/** For what rings a phone. A form's tries for one subject share a key, so that not even an edited try after a lost answer rings again. */
export function useIdempotentSend(list: "Calls" | "Batches"): Send {
  const keys = useRef(new Map<string, string>());
  return async (subject, send) => {
    const key = keys.current.get(subject) ?? randomId();
    keys.current.set(subject, key);
    try {
      return await send(key);
    } catch (error) {
      const code = codeOf(error);
      // Nothing was done, and the key would get its refusal again even once the cause is gone.
      if (code === "BAD_REQUEST" || code === "NOT_FOUND") keys.current.delete(subject);
      if (code !== "CONFLICT") throw error;
      throw new Error(`An earlier try may have gone through. Look under ${list} before you start anew.`, {
        cause: error,
      });
    }
  };
}
