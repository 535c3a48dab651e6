import { createContext, use, useState, type ReactNode } from "react";
import { ActionDialog, type ActionDialogProps } from "./action-dialog.tsx";

interface Question extends Pick<ActionDialogProps, "title" | "description" | "danger" | "action"> {
  confirmLabel: string;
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
      {question && (
        <ActionDialog
          {...question}
          submitLabel={question.confirmLabel}
          onClose={() => setQuestion(undefined)}
        />
      )}
    </ConfirmContext>
  );
}
