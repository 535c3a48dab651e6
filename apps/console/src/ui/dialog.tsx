import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { useState, type ReactNode } from "react";
import { messageOf } from "../api/errors.ts";
import { Button } from "./button.tsx";
import { cn } from "./cn.ts";
import { Notice } from "./notice.tsx";

export interface DialogProps {
  title: ReactNode;
  description?: ReactNode;
  onClose: () => void;
  wide?: boolean;
  /** Closes at a click outside it. */
  transient?: boolean;
  footer?: ReactNode;
  children?: ReactNode;
}

/** Open for as long as it is rendered, so what is typed into it starts fresh each time. */
export function Dialog({
  title,
  description,
  onClose,
  wide,
  transient,
  footer,
  children,
}: DialogProps): ReactNode {
  const [opener] = useState(() => document.activeElement as HTMLElement | null);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 grid animate-appear grid-cols-1 items-start justify-items-center overflow-y-auto bg-scrim p-4 sm:pt-[12vh]">
          <Radix.Content
            {...(!description && { "aria-describedby": undefined })}
            // A stray click must not lose what was typed, or a key that is shown only once.
            onInteractOutside={(event) => transient || event.preventDefault()}
            onCloseAutoFocus={() => opener?.focus()}
            className={cn(
              "relative flex w-full flex-col gap-4 rounded-xl border bg-raised p-5 shadow-overlay outline-none",
              wide ? "max-w-3xl" : "max-w-md",
            )}
          >
            <div className="pr-8 wrap-anywhere">
              <Radix.Title className="text-[15px] font-semibold">{title}</Radix.Title>
              {description && (
                <Radix.Description className="mt-1 text-muted">{description}</Radix.Description>
              )}
            </div>
            {children}
            {footer && <div className="flex flex-wrap justify-end gap-2">{footer}</div>}
            <Button
              variant="ghost"
              size="sm"
              icon={X}
              aria-label="Close"
              className="absolute top-4 right-4 w-7 px-0"
              onClick={onClose}
            />
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}

export interface FormDialogProps extends Omit<DialogProps, "footer"> {
  submitLabel: string;
  onSubmit: () => void;
  /** The mutation that `onSubmit` starts. */
  status: { isPending: boolean; error: { message: string } | null };
  danger?: boolean;
  disabled?: boolean;
}

export function FormDialog({
  submitLabel,
  onSubmit,
  status,
  danger,
  disabled,
  children,
  ...dialog
}: FormDialogProps): ReactNode {
  return (
    <Dialog {...dialog}>
      <form
        className="flex flex-col gap-4"
        onSubmit={(event) => {
          event.preventDefault();
          // React bubbles through portals, to any form that rendered this dialog.
          event.stopPropagation();
          onSubmit();
        }}
      >
        {children}
        {status.error && <Notice tone="danger">{messageOf(status.error)}</Notice>}
        <div className="flex justify-end gap-2 pt-1">
          <Button onClick={dialog.onClose}>Cancel</Button>
          <Button
            type="submit"
            variant={danger ? "danger" : "primary"}
            busy={status.isPending}
            disabled={disabled}
          >
            {submitLabel}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
