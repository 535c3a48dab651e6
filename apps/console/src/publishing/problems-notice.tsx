import type { ReactNode } from "react";
import { Notice } from "../ui/notice.tsx";
import { useProblems } from "./use-problems.ts";

export function ProblemsNotice({ id, title }: { id: string; title: string }): ReactNode {
  const problems = useProblems(id) ?? [];
  return (
    problems.length > 0 && (
      <Notice tone="danger" title={title}>
        {problems.map((problem) => (
          <p key={problem}>{problem}</p>
        ))}
      </Notice>
    )
  );
}

/** The same for a row of a table. */
export function ProblemsLine({ id }: { id: string }): ReactNode {
  const problems = useProblems(id) ?? [];
  return (
    problems.length > 0 && (
      <span className="block text-xs font-normal wrap-anywhere whitespace-normal text-danger">
        {problems.join(" ")}
      </span>
    )
  );
}
