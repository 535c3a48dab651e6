import { MAX_LOG_CHARACTERS, MAX_LOG_LINES, MAX_REQUEST_BYTES, MAX_REQUESTS } from "../limits.ts";
import type { Effect, LogLevel, SandboxRequest, Usage } from "../protocol.ts";

const LOG_LEVELS = new Set(["log", "info", "warn", "error", "debug"]);
const METHODS = new Set(["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"]);
const CLIENT_HEADERS = /^(host|content-length|transfer-encoding|connection|keep-alive|upgrade|expect)$/i;

export interface EffectFunctions {
  log(level: LogLevel, text: string): void;
  /** Returns the id that the answer will carry. */
  fetch(request: SandboxRequest): number;
}

/** A script can tamper with its own globals, so whatever arrives here is checked and counted again. */
export function createEffectFunctions(
  emit: (effect: Effect) => void,
  currentUsage: () => Usage,
): EffectFunctions {
  return {
    log(level, text) {
      if (!LOG_LEVELS.has(level) || typeof text !== "string") return;
      const usage = currentUsage();
      const warn = (notice: string): void => emit({ type: "log", level: "warn", text: notice });
      if (++usage.logLines > MAX_LOG_LINES) {
        if (usage.logLines === MAX_LOG_LINES + 1)
          warn(`lines after the first ${MAX_LOG_LINES} were left out`);
      } else if (usage.logCharacters + text.length > MAX_LOG_CHARACTERS) {
        // Cutting it could leave half of a secret, which nothing would recognise.
        warn(`a line of ${text.length} characters was left out`);
      } else {
        usage.logCharacters += text.length;
        emit({ type: "log", level, text });
      }
    },

    fetch({ url, method, headers, body }) {
      if (!METHODS.has(method))
        throw new TypeError(`fetch: the method must be one of ${[...METHODS].join(", ")}`);
      const request: SandboxRequest = {
        url: text(url),
        method,
        headers: headers
          .map(([name, value]): [string, string] => [text(name), text(value)])
          .filter(([name]) => !CLIENT_HEADERS.test(name)),
        body: body === null ? null : text(body),
      };
      const bytes = Buffer.byteLength([request.url, request.body, ...request.headers].join(""));
      if (bytes > MAX_REQUEST_BYTES)
        throw new RangeError(`fetch: the request exceeds ${MAX_REQUEST_BYTES} bytes`);
      const id = ++currentUsage().requests;
      if (id > MAX_REQUESTS) throw new RangeError(`fetch: one run may send at most ${MAX_REQUESTS} requests`);
      emit({ type: "fetch", id, request });
      return id;
    },
  };
}

function text(value: unknown): string {
  if (typeof value !== "string") throw new TypeError("fetch: expected a string");
  return value;
}
