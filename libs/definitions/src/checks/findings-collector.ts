import type { ValuePath } from "@patchbay/templating";
import { MAX_ISSUES, type Finding, type Findings } from "../patchbay-error.ts";

/** Gathers findings, each once, up to `MAX_ISSUES` errors and as many warnings. */
export class FindingsCollector {
  readonly #errors = new Map<string, Finding>();
  readonly #warnings = new Map<string, Finding>();

  error(path: ValuePath, code: string, message: string): void {
    add(this.#errors, { path: path.join("."), code, message });
  }

  warn(path: ValuePath, code: string, message: string): void {
    add(this.#warnings, { path: path.join("."), code, message });
  }

  toFindings(): Findings {
    return { errors: [...this.#errors.values()], warnings: [...this.#warnings.values()] };
  }
}

function add(findings: Map<string, Finding>, finding: Finding): void {
  if (findings.size < MAX_ISSUES) findings.set(`${finding.path} ${finding.message}`, finding);
}
