import { CircleAlert, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useMessagesWhere } from "../../forms/findings.ts";

export function FindingMark({ matches }: { matches: (path: string) => boolean }): ReactNode {
  const { error, warning } = useMessagesWhere(matches);
  if (!error && !warning) return null;
  return (
    <span role="img" aria-label={error ? "Has an error" : "Has a warning"} title={error ?? warning}>
      {error ? <CircleAlert className="text-danger" /> : <TriangleAlert className="text-warning" />}
    </span>
  );
}
