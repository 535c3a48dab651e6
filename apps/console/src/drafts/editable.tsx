import type { ReactNode } from "react";
import { useSession } from "../shell/session.tsx";
import { cn } from "../ui/cn.ts";

/** A column of fields, which a viewer can read and not change. */
export function Editable({ className, children }: { className?: string; children: ReactNode }): ReactNode {
  return (
    <fieldset disabled={!useSession().can("editor")} className={cn("flex min-w-0 flex-col gap-4", className)}>
      {children}
    </fieldset>
  );
}
