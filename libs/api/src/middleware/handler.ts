import type { JsonValue } from "@patchbay/json";

/** One call of a route. A request to the tRPC transport may hold a batch of them. */
export interface Invocation {
  /** The route's tRPC path, such as `tools.create`. */
  name: string;
  /** As it was sent. */
  input: JsonValue | undefined;
  batchIndex: number;
}

/**
 * Answers an invocation. A middleware takes the next handler and gives one, once for each route: where it has
 * nothing to do it gives that same handler, and costs a request nothing.
 */
export type Handler<Context> = (context: Context, invocation: Invocation) => Promise<unknown>;
