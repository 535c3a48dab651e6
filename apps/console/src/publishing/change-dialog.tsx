import type { PlannedChange } from "@patchbay/definitions";
import type { ReactNode } from "react";
import { ActionDialog, type ActionDialogProps } from "../ui/action-dialog.tsx";
import { ImpactView } from "./impact-view.tsx";
import { useImpact } from "./use-impact.ts";

interface ChangeDialogProps extends Omit<ActionDialogProps, "disabled"> {
  /** What `action` does. Undefined until that is known. */
  changes: PlannedChange[] | undefined;
}

/** Asks before a change to what is live, and says what depends on it. */
export function ChangeDialog({ changes, children, ...dialog }: ChangeDialogProps): ReactNode {
  const impact = useImpact(changes);
  return (
    <ActionDialog {...dialog} disabled={!changes || impact.holdsBack}>
      {children}
      <ImpactView impact={impact} />
    </ActionDialog>
  );
}
