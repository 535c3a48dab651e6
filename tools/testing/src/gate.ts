export interface Gate<Value> {
  opened: Promise<Value>;
  open: (value: Value) => void;
}

/** Holds something up until the test lets it go on. */
export function gate<Value = void>(): Gate<Value> {
  let open: Gate<Value>["open"] = () => {};
  const opened = new Promise<Value>((resolve) => (open = resolve));
  return { opened, open };
}
