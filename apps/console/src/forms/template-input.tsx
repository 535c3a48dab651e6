import { Popover } from "radix-ui";
import {
  createContext,
  use,
  useId,
  useLayoutEffect,
  useRef,
  useState,
  type KeyboardEvent,
  type ReactNode,
} from "react";
import { cn } from "../ui/cn.ts";
import { useFieldControl } from "../ui/field.tsx";
import { CONTROL_CLASSES } from "../ui/input.tsx";
import { completeToken, findOpenToken, matchCompletions, type Completion } from "./complete-token.ts";
import { CompletionList } from "./completion-list.tsx";

/** What `{{` offers. It is a function, so that nothing is worked out until someone asks. */
export const ScopeContext = createContext<() => Completion[]>(() => []);

export interface TemplateInputProps {
  value: string;
  onValueChange: (value: string) => void;
  placeholder?: string;
  /** Sentences rather than data: the text font, and Enter starts a line. */
  prose?: boolean;
  className?: string;
  /** Keeps the form around it from being sent. */
  problem?: string;
}

/** A text area over a copy of its text, which tints the tokens, gives it its height and anchors the list. */
export function TemplateInput({
  value,
  onValueChange,
  placeholder,
  prose,
  className,
  problem,
}: TemplateInputProps): ReactNode {
  const scope = use(ScopeContext);
  const listId = useId();
  const area = useRef<HTMLTextAreaElement>(null);
  const nextCaret = useRef<number>(undefined);
  const [caret, setCaret] = useState<number>();
  const [active, setActive] = useState(0);
  const token = caret === undefined ? undefined : findOpenToken(value, caret);
  const options = token ? matchCompletions(scope(), token.typed) : [];
  const isOpen = options.length > 0;

  useLayoutEffect(() => {
    if (nextCaret.current !== undefined)
      area.current?.setSelectionRange(nextCaret.current, nextCaret.current);
    nextCaret.current = undefined;
    area.current?.setCustomValidity(problem ?? "");
  });

  function choose(option: Completion | undefined): void {
    if (!token || !option) return;
    const completed = completeToken(value, token, option.name);
    nextCaret.current = completed.caret;
    setCaret(undefined);
    onValueChange(completed.text);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing || event.metaKey || event.ctrlKey) return;
    const step = { ArrowDown: 1, ArrowUp: options.length - 1 }[event.key];
    if (isOpen && step !== undefined) setActive((active + step) % options.length);
    else if (isOpen && (event.key === "Enter" || event.key === "Tab")) choose(options[active]);
    else if (event.key !== "Enter" || prose || event.shiftKey) return;
    event.preventDefault();
  }

  const text = cn(
    "px-2.5 py-1.25 wrap-anywhere whitespace-pre-wrap max-sm:text-base",
    !prose && "font-mono text-xs",
    "leading-5",
  );
  return (
    <Popover.Root open={isOpen} onOpenChange={() => setCaret(undefined)}>
      <div className="relative min-w-0 rounded-md bg-surface">
        <div
          aria-hidden
          className={cn(text, "border border-transparent text-transparent select-none", className)}
        >
          <Tinted text={value.slice(0, isOpen ? token?.start : undefined)} />
          {isOpen && (
            <>
              <Popover.Anchor asChild>
                <span />
              </Popover.Anchor>
              <Tinted text={value.slice(token?.start)} />
            </>
          )}
          {"\u200b"}
        </div>
        <textarea
          ref={area}
          value={value}
          placeholder={placeholder}
          spellCheck={Boolean(prose)}
          autoCapitalize={prose ? undefined : "off"}
          aria-autocomplete="list"
          aria-controls={isOpen ? listId : undefined}
          aria-activedescendant={isOpen ? `${listId}-${active}` : undefined}
          className={cn(
            CONTROL_CLASSES,
            text,
            "absolute inset-0 h-full resize-none overflow-hidden bg-transparent disabled:bg-transparent",
            !prose && "placeholder:truncate",
          )}
          onKeyDown={onKeyDown}
          onBlur={() => setCaret(undefined)}
          onSelect={({ currentTarget }) => currentTarget.selectionStart !== caret && setCaret(undefined)}
          onChange={({ target }) => {
            setCaret(target.selectionStart);
            setActive(0);
            onValueChange(target.value);
          }}
          {...useFieldControl()}
          {...(isOpen && { "aria-invalid": false })}
        />
      </div>
      {isOpen && <CompletionList id={listId} options={options} active={active} onChoose={choose} />}
    </Popover.Root>
  );
}

function Tinted({ text }: { text: string }): ReactNode {
  return text.split(/((?<!\\)\{\{[^{}]*\}\})/).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <span key={index} className="rounded-xs bg-accent/15">
        {part}
      </span>
    ),
  );
}
