import { Check, Copy } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Button, IconButton } from "./button.tsx";
import { toast } from "./toast.tsx";

/** An icon alone, unless `showLabel`. */
export function CopyButton({
  text,
  label = "Copy",
  showLabel,
}: {
  text: string | (() => string);
  label?: string;
  showLabel?: boolean;
}): ReactNode {
  const [copied, setCopied] = useState(false);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(typeof text === "string" ? text : text());
      setCopied(true);
      setTimeout(() => setCopied(false), 1500);
    } catch {
      toast.error(
        "The browser refused the clipboard, as it does without HTTPS. Select the text and copy it.",
      );
    }
  }

  const props = { icon: copied ? Check : Copy, onClick: () => void copy() };
  return showLabel ? (
    <Button variant="ghost" size="sm" {...props}>
      {label}
    </Button>
  ) : (
    <IconButton label={label} {...props} />
  );
}

/** A key, a link or a command, to be taken elsewhere. */
export function CopyField({ text, label }: { text: string; label: string }): ReactNode {
  return (
    <div className="flex items-start gap-2 rounded-md border bg-sunken py-1 pr-1 pl-2.5">
      <code className="min-w-0 flex-1 py-1.5 text-xs break-all whitespace-pre-wrap select-all">{text}</code>
      <CopyButton text={text} label={label} />
    </div>
  );
}
