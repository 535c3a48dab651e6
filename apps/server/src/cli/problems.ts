import type { Finding } from "@patchbay/definitions";
import { CommandError } from "./command-error.ts";

export interface Place {
  file: string;
  line?: number;
  column?: number;
}

export interface Problem extends Place, Partial<Pick<Finding, "path" | "code">> {
  severity: "error" | "warning";
  message: string;
}

/** Stops a command for what is wrong in the user's files. */
export class ProblemsError extends CommandError {
  readonly problems: Problem[];

  constructor(problems: Problem[]) {
    super(problems.map(formatProblem).join("\n"));
    this.problems = problems;
  }
}

export function errorAt(place: Place, message: string): ProblemsError {
  return new ProblemsError([{ ...place, severity: "error", message }]);
}

export function hasErrors(problems: Problem[]): boolean {
  return problems.some(({ severity }) => severity === "error");
}

/** As compilers do, so that terminals and editors link to the place. */
export function formatProblem({ file, line, column, severity, path, message }: Problem): string {
  const place = [file, line, column].filter(Boolean).join(":");
  return `${place}: ${severity}: ${message}${path ? ` (${path})` : ""}`;
}

export function positionAt(text: string, offset: number): { line: number; column: number } {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return { line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
}
