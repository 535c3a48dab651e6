import type { Item } from "@patchbay/definitions";

export type TurnEvent =
  /** More of the line that the agent is saying. A line from `say` or a greeting comes as one delta. */
  | { type: "delta"; text: string }
  /** An entry of the transcript, complete. An assistant's message repeats its deltas. */
  | { type: "item"; item: Item };

/** All that a turn knows of where the person is. */
export interface TurnChannel {
  emit?: (event: TurnEvent) => void;
  /** The person cuts in: the model stops and its tool calls never start. Runs that have started finish. */
  signal?: AbortSignal;
}
