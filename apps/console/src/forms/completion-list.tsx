import { Popover } from "radix-ui";
import type { ReactNode } from "react";
import type { Completion } from "./complete-token.ts";

interface CompletionListProps {
  id: string;
  options: Completion[];
  active: number;
  onChoose: (option: Completion) => void;
}

/** Focus never leaves the text that is being typed. */
const keepFocus = (event: { preventDefault: () => void }): void => event.preventDefault();

function showOption(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}

export function CompletionList({ id, options, active, onChoose }: CompletionListProps): ReactNode {
  return (
    // Inside the landmark that is being typed in, where a screen reader looks for it.
    <Popover.Portal container={document.activeElement?.closest("main")}>
      <Popover.Content
        id={id}
        role="listbox"
        aria-label="Values in scope"
        tabIndex={0}
        align="start"
        sideOffset={6}
        collisionPadding={8}
        onOpenAutoFocus={keepFocus}
        onCloseAutoFocus={keepFocus}
        onMouseDown={keepFocus}
        className="z-50 max-h-64 w-96 max-w-[calc(100vw-1rem)] overflow-y-auto rounded-lg border bg-raised p-1 shadow-overlay"
      >
        {options.map((option, index) => (
          <div
            key={option.name}
            id={`${id}-${index}`}
            ref={index === active ? showOption : undefined}
            role="option"
            aria-selected={index === active}
            onClick={() => onChoose(option)}
            className="flex h-7 cursor-pointer items-center gap-3 rounded-md px-2 text-xs hover:bg-hover aria-selected:bg-accent-soft"
          >
            <span className="truncate font-mono">{option.name}</span>
            <span className="min-w-0 flex-1 truncate text-right text-muted">{option.detail}</span>
          </div>
        ))}
      </Popover.Content>
    </Popover.Portal>
  );
}
