export const INVALID_URL_MESSAGE = "HTTP operation URL must be http(s) with a host";

export type NetworkErrorKind =
  "invalid_url" | "unresolved" | "forbidden" | "unreachable" | "timeout" | "too_large" | "unreadable";

interface Progress {
  sent?: boolean;
  status?: number | undefined;
}

export class NetworkError extends Error {
  override readonly name = "NetworkError";
  readonly kind: NetworkErrorKind;
  /** Whether the request may have reached the endpoint. */
  readonly sent: boolean;
  /** Set when the status line had arrived. */
  readonly status: number | undefined;

  constructor(kind: NetworkErrorKind, message: string, progress: Progress = {}) {
    super(message);
    this.kind = kind;
    this.sent = progress.sent ?? false;
    this.status = progress.status;
  }
}

/** Names what undici or a socket reported during an exchange. */
export function toNetworkError(error: unknown, progress: Progress): NetworkError {
  if (error instanceof NetworkError) return error;
  const { name, code = "", message } = error as NodeJS.ErrnoException;
  if (code === "UND_ERR_INVALID_ARG" || code === "UND_ERR_NOT_SUPPORTED") {
    return new NetworkError("invalid_url", `HTTP request cannot be sent: ${message}`);
  }
  if (code === "UND_ERR_HEADERS_TIMEOUT" || code === "UND_ERR_BODY_TIMEOUT") {
    return new NetworkError("timeout", "HTTP request timed out: the endpoint went quiet", progress);
  }
  if (name === "HTTPParserError" || code === "UND_ERR_HEADERS_OVERFLOW" || code.startsWith("Z_")) {
    return new NetworkError("unreadable", `HTTP response could not be read: ${message}`, progress);
  }
  return new NetworkError("unreachable", `the connection broke before a full answer: ${message}`, progress);
}
