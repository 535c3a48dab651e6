import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { codeOf } from "../api/errors.ts";
import { FormDialog, type FormDialogProps } from "./dialog.tsx";
import { toast } from "./toast.tsx";

export interface ActionDialogProps extends Omit<FormDialogProps, "status" | "onSubmit"> {
  /** The dialog stays open until this succeeds, and shows its error. */
  action: () => unknown;
}

/** Asks before one action, and carries it out. */
export function ActionDialog({ action, ...dialog }: ActionDialogProps): ReactNode {
  const mutation = useMutation({
    mutationFn: async () => action(),
    onSuccess: dialog.onClose,
    onError(error) {
      // What was to be removed is gone, perhaps by a try whose answer was lost.
      if (!dialog.danger || codeOf(error) !== "NOT_FOUND") return;
      toast.success("It is gone already.");
      dialog.onClose();
    },
    meta: { showsError: true },
  });
  return <FormDialog {...dialog} status={mutation} onSubmit={mutation.mutate} />;
}
