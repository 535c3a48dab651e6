import { ArrowUp } from "lucide-react";
import type { KeyboardEvent, ReactNode } from "react";
import { Button } from "../ui/button.tsx";
import { Textarea } from "../ui/input.tsx";

interface ComposerProps {
  text: string;
  setText: (text: string) => void;
  busy?: boolean;
  onSend: (text: string) => void;
}

export function Composer({ text, setText, busy, onSend }: ComposerProps): ReactNode {
  function submit(): void {
    if (busy || text.trim() === "") return;
    onSend(text);
    setText("");
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    submit();
  }

  return (
    <div className="flex items-end gap-2 border-t p-3">
      <Textarea
        autoFocus
        aria-label="Message"
        placeholder="Write as the caller"
        className="min-h-8 resize-none py-1.25"
        value={text}
        onValueChange={setText}
        onKeyDown={onKeyDown}
      />
      <Button
        variant="primary"
        icon={ArrowUp}
        aria-label="Send"
        className="w-8 px-0"
        busy={busy}
        onClick={submit}
      />
    </div>
  );
}
