import { pino, type DestinationStream, type Logger } from "pino";
import type { Settings } from "./settings.ts";

const MAX_CAUSES = 3;

export function createLogger(
  level: Settings["logLevel"],
  // Not `process.stderr`, which in a thread is a queue that a crash would lose.
  destination: DestinationStream = pino.destination(2),
): Logger {
  return pino(
    {
      level,
      serializers: { err: (error: unknown) => describeError(error, MAX_CAUSES) },
      hooks: {
        // pino and Fastify both make an error's message the line's, unless they are given another.
        logMethod(given, write) {
          const [first, message]: unknown[] = given;
          const error = typeof first === "object" && first !== null && "err" in first ? first.err : first;
          if (error instanceof Error && (message ?? error.message) === error.message)
            write.call(this, first as object, "An error");
          else write.apply(this, given);
        },
      },
    },
    destination,
  );
}

/**
 * Says what kind of error it is and where it was thrown. Its message and its other fields are left out: a parser
 * quotes its input there and a database driver its row, and no filter can tell what in them is a secret.
 */
function describeError(error: unknown, causes: number): object {
  if (!(error instanceof Error)) return { type: typeof error };
  const { code, syscall } = error as NodeJS.ErrnoException;
  const messageLines = new Set(error.message.split("\n"));
  const frames = (error.stack ?? "")
    .split("\n")
    .filter((line) => line.startsWith("    at ") && !messageLines.has(line));
  return {
    type: error.name,
    code,
    syscall,
    stack: frames.join("\n"),
    cause: error.cause !== undefined && causes > 0 ? describeError(error.cause, causes - 1) : undefined,
  };
}
