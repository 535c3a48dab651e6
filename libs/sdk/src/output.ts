import type { OfferedTool, Operation } from "./generated/types.ts";

type Resolved<Kind> = Kind extends Operation["kind"]
  ? { kind: Kind } & Extract<Operation, { kind: Kind }>["config"]
  : never;

/** What your own agent needs in order to go on as the agent that took over. */
interface HandoffArrival {
  agent_id?: string;
  prompt?: string;
  greeting?: string;
  tools?: OfferedTool[];
}

/** Something that a tool asks of its call: an operation's `kind` with its resolved `config`. */
export type Output =
  | Resolved<"say" | "generate_reply" | "add_message" | "frontend_rpc" | "transfer">
  | (Resolved<"handoff"> & HandoffArrival)
  | { kind: "end_call" };
