import type { ReactNode } from "react";

export function UserdataLine({ userdata }: { userdata: Record<string, string> }): ReactNode {
  return Object.entries(userdata).map(([key, value]) => (
    <span key={key} className="mr-3">
      <code className="text-xs text-muted">{key}</code> {value}
    </span>
  ));
}
