import { useState } from "react";
import { isSame } from "../drafts/merge-drafts.ts";
import type { Cursor } from "./cursor.ts";

/** Changes a value's type. Until the new value is edited, going back to a type brings back what it held. */
export function useTypeChange<Value>(
  of: Cursor<Value>,
  type: string,
): (to: string, converted: Value) => void {
  const [memory, setMemory] = useState<Map<string, Value>>();
  return (to, converted) => {
    const held = new Map(
      memory?.has(type) && isSame(memory.get(type), of.value) ? memory : [[type, of.value]],
    );
    if (!held.has(to)) held.set(to, converted);
    setMemory(held);
    of.set(held.get(to));
  };
}
