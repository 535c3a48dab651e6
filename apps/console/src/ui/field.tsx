import { createContext, use, useId, type ReactNode } from "react";
import { cn } from "./cn.ts";

interface ControlProps {
  id?: string;
  "aria-describedby"?: string;
  "aria-invalid"?: true;
}

const ControlContext = createContext<ControlProps>({});

/** What ties a control to the label and the messages of the `Field` around it. */
export function useFieldControl(): ControlProps {
  return use(ControlContext);
}

interface FieldProps {
  label: ReactNode;
  hint?: ReactNode;
  error?: ReactNode;
  warning?: ReactNode;
  /** Keeps the label for screen readers alone. */
  hideLabel?: boolean;
  className?: string;
  children: ReactNode;
}

/** A label and messages for the one control inside it. */
export function Field({
  label,
  hint,
  error,
  warning,
  hideLabel,
  className,
  children,
}: FieldProps): ReactNode {
  const id = useId();
  const message = error || warning || hint;
  const tone = error ? "text-danger" : warning ? "text-warning" : "text-muted";
  const control: ControlProps = {
    id,
    "aria-describedby": message ? `${id}-message` : undefined,
    "aria-invalid": error ? true : undefined,
  };
  return (
    <div className={cn("flex min-w-0 flex-col gap-1.5", className)}>
      <label htmlFor={id} className={hideLabel ? "sr-only" : "text-xs font-medium"}>
        {label}
      </label>
      <ControlContext value={control}>{children}</ControlContext>
      {message && (
        <p
          id={`${id}-message`}
          role={error ? "alert" : undefined}
          className={cn("text-xs wrap-anywhere", tone)}
        >
          {message}
        </p>
      )}
    </div>
  );
}
