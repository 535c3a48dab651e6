import type { ValuePath } from "@patchbay/templating";
import type { Finding, Findings } from "../patchbay-error.ts";

/** Gathers findings, each once. */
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
  findings.set(`${finding.path} ${finding.message}`, finding);
}
