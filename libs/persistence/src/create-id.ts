import { randomInt } from "node:crypto";
import { v7 } from "uuid";
import { sharedNow } from "./shared-clock.ts";

const last = { msecs: 0, seq: 0 };

/** An id such as `call_0199…`. Ids sort by creation time on every server, and strictly so within one process. */
export function createId(prefix: string): string {
  const now = Math.floor(sharedNow());
  last.seq = now > last.msecs ? randomInt(2 ** 30) : last.seq + 1;
  last.msecs = Math.max(now, last.msecs);
  return `${prefix}_${v7(last).replaceAll("-", "")}`;
}
