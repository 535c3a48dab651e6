import { CircleAlert, CircleCheck, X } from "lucide-react";
import { useSyncExternalStore, type ReactNode } from "react";
import { Button } from "./button.tsx";

interface Toast {
  text: string;
  failed: boolean;
}

let toasts: Toast[] = [];
const listeners = new Set<() => void>();

function update(next: Toast[]): void {
  toasts = next;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function dismiss(gone: Toast): void {
  update(toasts.filter((shown) => shown !== gone));
}

function show(added: Toast): void {
  update([...toasts.filter(({ text }) => text !== added.text).slice(-2), added]);
  setTimeout(() => dismiss(added), added.failed ? 10_000 : 3500);
}

export const toast = {
  success: (text: string): void => show({ text, failed: false }),
  error: (text: string): void => show({ text, failed: true }),
};

export function Toaster(): ReactNode {
  const read = (): Toast[] => toasts;
  return (
    <div
      role="status"
      aria-live="polite"
      className="pointer-events-none fixed right-4 bottom-4 z-70 flex w-80 max-w-[calc(100vw-2rem)] flex-col gap-2"
    >
      {useSyncExternalStore(subscribe, read, read).map((shown) => (
        <div
          key={shown.text}
          className="pointer-events-auto flex items-center gap-2 rounded-lg border bg-raised py-1.5 pr-1.5 pl-3 shadow-overlay"
        >
          {shown.failed ? <CircleAlert className="text-danger" /> : <CircleCheck className="text-success" />}
          <p className="min-w-0 flex-1 wrap-anywhere">{shown.text}</p>
          <Button variant="ghost" size="sm" icon={X} aria-label="Dismiss" onClick={() => dismiss(shown)} />
        </div>
      ))}
    </div>
  );
}
