import type { ReactNode } from "react";
import { Button } from "./button.tsx";
import { CopyField } from "./copy-button.tsx";
import { Dialog, type DialogProps } from "./dialog.tsx";

interface ShownOnceProps extends Pick<DialogProps, "title" | "description" | "onClose"> {
  text: string;
  copyLabel: string;
}

/** Hands over a key, a secret or a link that the server will not give again. */
export function ShownOnceDialog({ text, copyLabel, ...dialog }: ShownOnceProps): ReactNode {
  return (
    <Dialog
      {...dialog}
      footer={
        <Button variant="primary" onClick={dialog.onClose}>
          Done
        </Button>
      }
    >
      <CopyField label={copyLabel} text={text} />
    </Dialog>
  );
}
