import { hasResult, publishedKey, type Operation } from "@patchbay/definitions";
import { ArrowDown, ArrowUp, Copy, Ellipsis, Trash2 } from "lucide-react";
import { memo, type DragEvent, type KeyboardEvent, type ReactNode } from "react";
import { createCursor } from "../../forms/cursor.ts";
import { useSession } from "../../shell/session.tsx";
import { Badge } from "../../ui/badge.tsx";
import { Button } from "../../ui/button.tsx";
import { MenuItem, MenuSeparator } from "../../ui/menu.tsx";
import { OperationForm } from "../operations/operation-form.tsx";
import { viewOf } from "../operations/operation-views.ts";
import { CardFrame } from "./card-frame.tsx";
import { FindingMark } from "./finding-mark.tsx";
import { useFlowActions } from "./flow-actions.ts";
import { DRAGGED_STEP } from "./gap.tsx";
import { LazyMenu } from "./lazy-menu.tsx";
import { RunMark } from "./run-mark.tsx";
import { parseStepPath, stepOfFinding } from "./tree-edits.ts";

/** Memoized: a keystroke renders one card, however many there are. */
export const StepCard = memo(function StepCard({
  operation,
  step,
  isOpen,
}: {
  operation: Operation;
  step: string;
  isOpen: boolean;
}): ReactNode {
  const actions = useFlowActions();
  const canEdit = useSession().can("editor");
  const path = parseStepPath(step);
  const view = viewOf(operation);
  const [published, ...others] = hasResult(operation) ? operation.publish_fields : [];

  function onKeyDown(event: KeyboardEvent): void {
    if (event.altKey && event.key === "ArrowUp") actions.nudge(path, -1);
    else if (event.altKey && event.key === "ArrowDown") actions.nudge(path, 1);
    else if (event.key === "Delete") actions.remove(path);
    else return;
    event.preventDefault();
  }

  const onDragStart = (event: DragEvent): void => event.dataTransfer.setData(DRAGGED_STEP, step);
  const marks = (
    <>
      {published && !isOpen && (
        <Badge className="max-w-44 font-mono max-xl:hidden">
          <span className="truncate">→ {publishedKey(published)}</span>
          {others.length > 0 && `+${others.length}`}
        </Badge>
      )}
      <FindingMark matches={(found) => stepOfFinding(found) === step} />
      <RunMark step={step} operation={operation} />
    </>
  );
  const menu = canEdit && (
    <LazyMenu
      trigger={
        <Button
          variant="ghost"
          size="sm"
          icon={Ellipsis}
          aria-label={`Actions for step ${step}`}
          className="w-7 px-0"
        />
      }
    >
      <MenuItem icon={ArrowUp} onSelect={() => actions.nudge(path, -1)}>
        Move up
      </MenuItem>
      <MenuItem icon={ArrowDown} onSelect={() => actions.nudge(path, 1)}>
        Move down
      </MenuItem>
      <MenuItem icon={Copy} onSelect={() => actions.duplicate(path)}>
        Duplicate
      </MenuItem>
      <MenuSeparator />
      <MenuItem icon={Trash2} danger onSelect={() => actions.remove(path)}>
        Delete
      </MenuItem>
    </LazyMenu>
  );
  return (
    <CardFrame
      step={step}
      icon={view.icon}
      title={view.title}
      summary={view.summarize(operation.config)}
      isOpen={isOpen}
      marks={marks}
      menu={menu}
      heading={canEdit ? { draggable: true, onDragStart, onKeyDown } : undefined}
    >
      {isOpen && <OperationForm of={createCursor(operation, actions.write, ["operations", ...path])} />}
    </CardFrame>
  );
});
