import type { Finding } from "@patchbay/definitions";
import type { Place, Problem } from "../problems.ts";

/** A value in a file: a document, an item of a list or an export. */
export interface Source {
  file: string;
  value: unknown;
  /** Where a part of the value is written or, failing that, the nearest thing that holds it. */
  locate(path: string[]): Place;
  /** Why `pull` would lose something by writing the file anew, if it would. */
  keepsBecause?: string;
}

export function toProblems(
  source: Source,
  findings: Finding[],
  severity: Problem["severity"] = "error",
): Problem[] {
  return findings.map((finding) => ({ ...source.locate(finding.path.split(".")), severity, ...finding }));
}

export function partOf(source: Source, path: string[], value: unknown): Source {
  return {
    file: source.file,
    value,
    locate: (rest) => source.locate([...path, ...rest]),
    keepsBecause: source.keepsBecause ?? "it holds several definitions",
  };
}
