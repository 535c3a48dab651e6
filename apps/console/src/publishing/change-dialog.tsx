import type { PlannedChange } from "@patchbay/definitions";
import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { FormDialog } from "../ui/dialog.tsx";
import { ImpactView } from "./impact-view.tsx";
import { useImpact } from "./use-impact.ts";

interface ChangeDialogProps {
  title: string;
  description?: string;
  submitLabel: string;
  danger?: boolean;
  /** What `action` does. Undefined until that is known. */
  changes: PlannedChange[] | undefined;
  /** The dialog stays open until this succeeds, and shows its error. */
  action: () => Promise<unknown>;
  onClose: () => void;
  children?: ReactNode;
}

/** Asks before a change to what is live, and says what depends on it. */
export function ChangeDialog({ changes, action, children, ...dialog }: ChangeDialogProps): ReactNode {
  const mutation = useMutation({ mutationFn: action, onSuccess: dialog.onClose, meta: { showsError: true } });
  const impact = useImpact(changes);
  return (
    <FormDialog
      {...dialog}
      status={mutation}
      disabled={!changes || impact.holdsBack}
      onSubmit={mutation.mutate}
    >
      {children}
      <ImpactView impact={impact} />
    </FormDialog>
  );
}
