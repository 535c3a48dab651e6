import type { ReactNode } from "react";
import { cn } from "../ui/cn.ts";
import type { Path } from "./cursor.ts";
import { useOwnMessages } from "./findings.ts";

/** A finding that belongs to a group of fields rather than to one of them. */
export function FindingText({ path }: { path: Path }): ReactNode {
  const { error, warning } = useOwnMessages(path);
  if (!error && !warning) return null;
  return (
    <p
      role={error ? "alert" : undefined}
      className={cn("text-xs wrap-anywhere", error ? "text-danger" : "text-warning")}
    >
      {error ?? warning}
    </p>
  );
}
