import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { Editable } from "../../drafts/editable.tsx";
import { cn } from "../../ui/cn.ts";
import { useFlowActions } from "./flow-actions.ts";

interface CardFrameProps {
  step: string;
  icon: LucideIcon;
  title: string;
  summary: string;
  isOpen: boolean;
  marks?: ReactNode;
  menu?: ReactNode;
  heading?: ComponentProps<"button">;
  children: ReactNode;
}

/** Its colour follows the `data-ran` of its marks, so a test run renders only those again. */
const RUN_COLOURS =
  "has-data-[ran=failed]:border-danger has-data-[ran=ok]:border-success/60 has-data-[ran=running]:border-warning/60 has-data-[ran=simulated]:border-accent/50 has-data-[ran=skipped]:border-dashed has-data-[ran=skipped]:bg-sunken has-data-[ran=skipped]:shadow-none";

export function CardFrame({
  step,
  icon: Icon,
  title,
  summary,
  isOpen,
  marks,
  menu,
  heading,
  children,
}: CardFrameProps): ReactNode {
  const { open } = useFlowActions();
  return (
    <div
      role="group"
      aria-label={step === "start" ? title : `Step ${step}`}
      data-step={step}
      className={cn(
        "min-w-0 rounded-lg border bg-raised shadow-control",
        isOpen && "border-line-strong",
        RUN_COLOURS,
      )}
    >
      <div className="flex items-center pr-1.5">
        <button
          type="button"
          aria-expanded={isOpen}
          className="flex h-10 min-w-0 flex-1 items-center gap-2 rounded-lg px-2 text-left -outline-offset-1"
          onClick={() => open(isOpen ? undefined : step)}
          {...heading}
        >
          <span
            className={cn("rounded-md p-1", isOpen ? "bg-accent-soft text-accent" : "bg-hover text-muted")}
          >
            <Icon />
          </span>
          <span className="truncate font-medium sm:shrink-0">{title}</span>
          <span className="min-w-0 flex-1 truncate font-mono text-xs text-muted">{summary}</span>
          {marks}
        </button>
        {menu}
      </div>
      {isOpen && <Editable className="border-t p-3">{children}</Editable>}
    </div>
  );
}
