export const EXIT_FAILED = 1;
export const EXIT_MISUSED = 2;

/** Its message tells the user all there is to know. */
export class CommandError extends Error {
  override name = "CommandError";
  readonly exitCode: number;

  constructor(message: string, exitCode = EXIT_FAILED) {
    super(message);
    this.exitCode = exitCode;
  }
}
