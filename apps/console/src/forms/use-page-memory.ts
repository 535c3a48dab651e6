import { useEffect, useState, type Dispatch, type SetStateAction } from "react";

const memory = new Map<string, unknown>();

/**
 * State that outlives its component, until the console is reloaded. It is for what may be about a real person:
 * an erasure cannot reach the browser's storage, so nothing of the kind goes there.
 */
export function usePageMemory<State>(key: string, initial: State): [State, Dispatch<SetStateAction<State>>] {
  const [state, setState] = useState(() => (memory.get(key) as State | undefined) ?? initial);
  useEffect(() => void memory.set(key, state), [key, state]);
  return [state, setState];
}

/** With no `prefix` all of it goes, as it must at an erasure: nothing says whom a typed value is about. */
export function clearPageMemory(prefix = ""): void {
  for (const key of memory.keys()) if (key.startsWith(prefix)) memory.delete(key);
}

/** A browser restores a tab's storage for as long as it likes, also with test inputs from an earlier release. */
export function removeStoredInputs(): void {
  for (const key of Object.keys(sessionStorage))
    if (/^patchbay\.(test|seed|playground)\./.test(key)) sessionStorage.removeItem(key);
}
