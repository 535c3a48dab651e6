import { WrongMasterKeyError } from "@patchbay/catalog";
import { DataFolderLockedError, IncompatibleDatabaseError } from "@patchbay/persistence";
import { readSettings, SettingsError } from "../settings.ts";
import { startServer } from "../start-server.ts";

/** Their messages tell the operator all there is to know; a stack would bury them. */
const EXPECTED_ERRORS = [
  SettingsError,
  WrongMasterKeyError,
  DataFolderLockedError,
  IncompatibleDatabaseError,
];
/** A terminal's Ctrl-C arrives twice under `npm start`: directly, and passed on by npm. */
const ECHO_MS = 1000;

export async function serve(): Promise<void> {
  // Heard from now on, so that a signal during the start also gets an orderly stop.
  const stopped = stopSignal();
  try {
    const server = await startServer(readSettings(process.env));
    await stopped;
    await server.close();
    process.exit(0);
  } catch (error) {
    const isExpected =
      error instanceof Error && ("syscall" in error || EXPECTED_ERRORS.some((type) => error instanceof type));
    console.error("Patchbay cannot run:", isExpected ? error.message : error);
    process.exit(1);
  }
}

/** Resolves at the first signal. A later one ends the process without waiting. */
function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    let firstAt: number | undefined;
    const onSignal = (): void => {
      firstAt ??= Date.now();
      if (Date.now() - firstAt > ECHO_MS) process.exit(1);
      resolve();
    };
    process.on("SIGINT", onSignal).on("SIGTERM", onSignal);
  });
}
