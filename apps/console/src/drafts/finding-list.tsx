import type { Findings } from "@patchbay/definitions";
import type { ReactNode } from "react";
import { Notice } from "../ui/notice.tsx";

export function FindingList({ findings }: { findings: Findings }): ReactNode {
  return (["errors", "warnings"] as const).map(
    (level) =>
      findings[level].length > 0 && (
        <Notice key={level} tone={level === "errors" ? "danger" : "warning"} className="not-first:mt-2">
          <ul aria-label={level} className="flex flex-col gap-1">
            {findings[level].map(({ path, message }, index) => (
              <li key={index}>
                {message} <code className="block text-xs">{path}</code>
              </li>
            ))}
          </ul>
        </Notice>
      ),
  );
}
