import { useMutation } from "@tanstack/react-query";
import { createContext, use, useState, type ReactNode } from "react";
import { codeOf } from "../api/errors.ts";
import { FormDialog } from "./dialog.tsx";
import { toast } from "./toast.tsx";

interface Question {
  title: string;
  description?: ReactNode;
  confirmLabel: string;
  danger?: boolean;
  /** The dialog stays open until this succeeds, and shows its error. */
  action: () => unknown;
}

const ConfirmContext = createContext<(question: Question) => void>(() => {});

export function useConfirm(): (question: Question) => void {
  return use(ConfirmContext);
}

export function ConfirmProvider({ children }: { children: ReactNode }): ReactNode {
  const [question, setQuestion] = useState<Question>();
  return (
    <ConfirmContext value={setQuestion}>
      {children}
      {question && <Confirm {...question} onClose={() => setQuestion(undefined)} />}
    </ConfirmContext>
  );
}

function Confirm({ action, confirmLabel, ...dialog }: Question & { onClose: () => void }): ReactNode {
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
  return <FormDialog {...dialog} submitLabel={confirmLabel} status={mutation} onSubmit={mutation.mutate} />;
}
