import { pino, type Logger } from "pino";
import type { Settings } from "./settings.ts";

export function createLogger(level: Settings["logLevel"]): Logger {
  return pino({ level, serializers: { err: describeError } }, process.stderr);
}

/** Leaves out an error's other fields, where a database driver puts the row that it could not write. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { type: typeof error };
  const code = "code" in error ? error.code : undefined;
  return { type: error.name, code, message: error.message, stack: error.stack };
}
