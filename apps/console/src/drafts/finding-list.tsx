import type { Findings } from "@patchbay/definitions";
import type { ReactNode } from "react";
import { Notice } from "../ui/notice.tsx";
import { describePath } from "./describe-path.ts";

export function FindingList({ findings }: { findings: Findings }): ReactNode {
  return (["errors", "warnings"] as const).map(
    (level) =>
      findings[level].length > 0 && (
        <Notice key={level} tone={level === "errors" ? "danger" : "warning"} className="not-first:mt-2">
          <ul aria-label={level} className="flex flex-col gap-1">
            {findings[level].map(({ path, message }, index) => (
              <li key={index}>
                {message} <span className="block text-xs">{describePath(path)}</span>
              </li>
            ))}
          </ul>
        </Notice>
      ),
  );
}
