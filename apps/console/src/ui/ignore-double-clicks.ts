const CONTROL = "button, a, tr, [role^=menuitem], [role=option]";

/**
 * Drops the second click of a double click if the first began an action, which may be done by then, or if another
 * control has come under the pointer. Quick clicks on Undo or Next each count. Returns the function that stops it.
 */
export function ignoreDoubleClicks(onAction: (listener: () => void) => () => void): () => void {
  let first: { control: Element | null; acted: boolean } | undefined;
  const onClick = (event: MouseEvent): void => {
    const control = (event.target as Element).closest(CONTROL);
    if (event.detail <= 1) first = { control, acted: false };
    else if (first && control && (first.acted || first.control !== control)) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  // A held Enter would press a button, or submit a form, again each time that it is ready.
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.repeat && event.key === "Enter" && (event.target as Element).matches("button, input")) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  const listening = new AbortController();
  addEventListener("click", onClick, { capture: true, signal: listening.signal });
  addEventListener("keydown", onKeyDown, { capture: true, signal: listening.signal });
  const unsubscribe = onAction(() => {
    if (first) first.acted = true;
  });
  return () => {
    listening.abort();
    unsubscribe();
  };
}
