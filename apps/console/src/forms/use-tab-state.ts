import { useEffect, useState, type Dispatch, type SetStateAction } from "react";

/** State that survives a reload of this tab and goes with it. What may be about a person belongs in `usePageMemory`. */
export function useTabState<State>(key: string, initial: State): [State, Dispatch<SetStateAction<State>>] {
  const [state, setState] = useState(
    () => (JSON.parse(sessionStorage.getItem(key) ?? "null") as State | null) ?? initial,
  );
  useEffect(() => {
    try {
      sessionStorage.setItem(key, JSON.stringify(state));
    } catch {
      // Storage is full. The state lasts until a reload.
    }
  }, [key, state]);
  return [state, setState];
}
