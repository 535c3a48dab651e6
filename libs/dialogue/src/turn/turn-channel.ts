import type { Item, OutputOf } from "@patchbay/definitions";
import type { JsonValue } from "@patchbay/json";

export type TurnEvent =
  /** More of the line that the agent is saying. A line from `say` or a greeting comes as one delta. */
  | { type: "delta"; text: string }
  /** An entry of the transcript, complete. An assistant's message repeats its deltas. */
  | { type: "item"; item: Item };

/** All that a turn knows of where the person is. An operation fails on a channel that lacks what it needs. */
export interface TurnChannel {
  emit?: (event: TurnEvent) => void;
  /** The person cuts in: the model stops and its tool calls never start. Runs that have started finish. */
  signal?: AbortSignal;
  /** Resolves when the lines so far have been heard, or never will be. */
  played?: () => Promise<void>;
  /** Keeps the person from cutting in while `work` goes on. */
  withoutInterruptions?: <Result>(work: () => Promise<Result>) => Promise<Result>;
  /** Rejects with an `OperationError`. */
  callPage?: (request: OutputOf<"frontend_rpc">) => Promise<JsonValue>;
  /** The newest JPEG from the person's camera or screen. */
  frame?: () => Uint8Array | undefined;
  transfer?: (transfer: OutputOf<"transfer">) => Promise<void>;
}
