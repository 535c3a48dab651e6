import { v7 } from "uuid";

/** An id such as `call_0199…`. Ids sort by creation time, and strictly so within one process. */
export function createId(prefix: string): string {
  return `${prefix}_${v7().replaceAll("-", "")}`;
}
