import { useEffect } from "react";

/** Typing that is not part of the draft, as in a test's inputs or a dialog, keeps the browser's own undo. */
export function useUndoKeys(store: { undo(): void; redo(): void }): void {
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const key = event.key.toLowerCase();
      if (event.defaultPrevented || event.altKey || !(event.metaKey || event.ctrlKey)) return;
      if (key !== "z" && !(key === "y" && event.ctrlKey)) return;
      const target = event.target as Element;
      if (
        target.closest("[role=dialog]") ||
        (target.matches("input, textarea") && !target.closest("[data-draft]"))
      )
        return;
      event.preventDefault();
      if (key === "y" || event.shiftKey) store.redo();
      else store.undo();
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [store]);
}
