const MAX_STEPS = 200;
const TYPING_PAUSE_MS = 1000;

export interface EditHistory<Value> {
  value: Value;
  past: Value[];
  future: Value[];
  typing?: Typing;
}

/** Keystrokes in one field, with no pause between them, are undone together. */
export interface Typing {
  field: string;
  at: number;
}

export function startHistory<Value>(value: Value): EditHistory<Value> {
  return { value, past: [], future: [] };
}

export function record<Value>(
  history: EditHistory<Value>,
  value: Value,
  typing?: Typing,
): EditHistory<Value> {
  const last = history.typing;
  const continues = typing && last && typing.field === last.field && typing.at - last.at < TYPING_PAUSE_MS;
  return {
    value,
    past: continues ? history.past : [...history.past.slice(1 - MAX_STEPS), history.value],
    future: [],
    typing,
  };
}

export function undo<Value>(history: EditHistory<Value>): EditHistory<Value> {
  const value = history.past.at(-1);
  return value === undefined
    ? history
    : { value, past: history.past.slice(0, -1), future: [history.value, ...history.future] };
}

export function redo<Value>(history: EditHistory<Value>): EditHistory<Value> {
  const [value, ...future] = history.future;
  return value === undefined ? history : { value, past: [...history.past, history.value], future };
}
