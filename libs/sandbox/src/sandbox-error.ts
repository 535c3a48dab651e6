export type SandboxErrorKind = "timeout" | "memory" | "thrown";

/** A failure of the script. Any other rejection of a run is a fault of the platform. */
export class SandboxError extends Error {
  override readonly name = "SandboxError";
  readonly kind: SandboxErrorKind;

  constructor(kind: SandboxErrorKind, message: string) {
    super(message);
    this.kind = kind;
  }
}
