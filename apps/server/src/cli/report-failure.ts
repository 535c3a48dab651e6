import { CommandError, EXIT_FAILED } from "./command-error.ts";

/** By name, since importing them would load the whole server. */
const EXPECTED_ERRORS = [
  "SettingsError",
  "WrongMasterKeyError",
  "DataFolderLockedError",
  "IncompatibleDatabaseError",
];

/** Prints why a command failed, and returns its exit code. Only a fault of our own gets a stack. */
export function reportFailure(error: unknown, ...lead: string[]): number {
  // Refusals of the API and of the system have a code.
  const isExpected =
    error instanceof CommandError ||
    (error instanceof Error && ("code" in error || EXPECTED_ERRORS.includes(error.name)));
  console.error(...lead, isExpected ? error.message : error);
  return error instanceof CommandError ? error.exitCode : EXIT_FAILED;
}
