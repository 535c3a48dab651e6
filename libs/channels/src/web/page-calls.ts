import type { OutputOf } from "@patchbay/definitions";
import { cutText, OperationError } from "@patchbay/engine";
import type { JsonValue } from "@patchbay/json";
import type { Incoming, PageSocket } from "./page-socket.ts";

/** The `frontend_rpc` operations that wait for a page. None is sent again after a reconnection: it may have acted. */
export class PageCalls {
  readonly #socket: PageSocket;
  readonly #waiting = new Map<number, (outcome: JsonValue | OperationError) => void>();
  #count = 0;

  constructor(socket: PageSocket) {
    this.#socket = socket;
  }

  call({ method, payload, timeout }: OutputOf<"frontend_rpc">): Promise<JsonValue> {
    if (!this.#socket.isOpen) return Promise.reject(disconnected());
    const id = this.#count++;
    return new Promise((resolve, reject) => {
      const settle = (outcome: JsonValue | OperationError): void => {
        clearTimeout(timer);
        this.#waiting.delete(id);
        if (outcome instanceof OperationError) reject(outcome);
        else resolve(outcome);
      };
      const timer = setTimeout(
        () =>
          settle(
            new OperationError("timeout", `the page did not answer '${method}' within ${timeout} seconds`),
          ),
        timeout * 1000,
      );
      this.#waiting.set(id, settle);
      this.#socket.send({ type: "rpc", id, method, payload });
    });
  }

  answer({ id, result = null, error }: Extract<Incoming, { type: "rpc_result" }>): void {
    this.#waiting.get(id)?.(
      error === undefined
        ? result
        : new OperationError("endpoint_error", `the page's handler failed: ${cutText(error, 500)}`),
    );
  }

  close(): void {
    for (const settle of this.#waiting.values()) settle(disconnected());
  }
}

function disconnected(): OperationError {
  return new OperationError("endpoint_unreachable", "the page is not connected");
}
