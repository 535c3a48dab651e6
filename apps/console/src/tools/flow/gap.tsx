import { OPERATION_KINDS, operationSchemas, traitsOf } from "@patchbay/definitions";
import { Plus } from "lucide-react";
import { Fragment, memo, useState, type DragEvent, type ReactNode } from "react";
import { useSession } from "../../shell/session.tsx";
import { Button } from "../../ui/button.tsx";
import { cn } from "../../ui/cn.ts";
import { MenuItem, MenuLabel } from "../../ui/menu.tsx";
import { createOperation, GROUPS, OPERATION_VIEWS } from "../operations/operation-views.ts";
import { useFlowActions } from "./flow-actions.ts";
import { LazyMenu } from "./lazy-menu.tsx";
import { parseStepPath } from "./tree-edits.ts";

export const DRAGGED_STEP = "application/x-patchbay-step";

/** The line between two cards, or the end of a list: where a step is added or dropped. */
export const Gap = memo(function Gap({ step, isEnd = false }: { step: string; isEnd?: boolean }): ReactNode {
  const actions = useFlowActions();
  const canEdit = useSession().can("editor");
  const [isTarget, setTarget] = useState(false);
  const path = parseStepPath(step);

  function onDragOver(event: DragEvent): void {
    if (!event.dataTransfer.types.includes(DRAGGED_STEP)) return;
    event.preventDefault();
    setTarget(true);
  }

  function onDrop(event: DragEvent): void {
    setTarget(false);
    actions.move(parseStepPath(event.dataTransfer.getData(DRAGGED_STEP)), path);
  }

  const trigger = isEnd ? (
    <Button
      variant="ghost"
      size="sm"
      icon={Plus}
      aria-label={path.length > 1 ? `Add step to ${path.slice(0, -1).join(".")}` : undefined}
      className="mt-3 ml-1.25"
    >
      Add step
    </Button>
  ) : (
    <Button
      variant="ghost"
      icon={Plus}
      aria-label={`Insert a step before step ${step}`}
      className="relative ml-2.25 size-6 rounded-full border bg-raised px-0 opacity-0 group-hover:opacity-100 focus-visible:opacity-100 aria-expanded:opacity-100 pointer-coarse:opacity-100 [&_svg]:size-3"
    />
  );
  return (
    <div
      data-gap={step}
      className={cn("group relative flex rounded-md", !isEnd && "h-6", isTarget && "bg-accent-soft")}
      onDragOver={onDragOver}
      onDragLeave={() => setTarget(false)}
      onDrop={onDrop}
    >
      {(canEdit || !isEnd) && (
        <span className={cn("absolute top-0 left-5 w-px bg-line-strong", isEnd ? "h-3" : "h-full")} />
      )}
      {canEdit && (
        <LazyMenu trigger={trigger} align="start" className="w-96 max-w-[calc(100vw-1rem)]">
          <KindItems step={step} isEnd={isEnd} />
        </LazyMenu>
      )}
    </div>
  );
});

function KindItems({ step, isEnd }: { step: string; isEnd: boolean }): ReactNode {
  const { insert } = useFlowActions();
  return GROUPS.map((group) => (
    <Fragment key={group}>
      <MenuLabel>{group}</MenuLabel>
      {OPERATION_KINDS.filter((kind) => OPERATION_VIEWS[kind].group === group).map((kind) => (
        <MenuItem
          key={kind}
          icon={OPERATION_VIEWS[kind].icon}
          disabled={!isEnd && traitsOf({ kind }).endsRun}
          onSelect={() => insert(parseStepPath(step), createOperation(kind))}
        >
          {OPERATION_VIEWS[kind].title}
          <span className="block truncate text-xs text-muted">{operationSchemas[kind].description}</span>
        </MenuItem>
      ))}
    </Fragment>
  ));
}
