import { useMutation } from "@tanstack/react-query";
import { createContext, use, useState, type ReactNode } from "react";
import { FormDialog } from "./dialog.tsx";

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
    meta: { showsError: true },
  });
  return <FormDialog {...dialog} submitLabel={confirmLabel} status={mutation} onSubmit={mutation.mutate} />;
}
