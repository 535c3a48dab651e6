import type {
  AgentConfig,
  Channel,
  Field,
  HistoryLine,
  NewEvent,
  PageRights,
  TeamMember,
} from "@patchbay/definitions";

/** What is fixed when a call starts. */
export interface CallSetup {
  vars: Record<string, string>;
  /** The phone keys of `system_vars`. */
  phone: Record<string, string>;
  team: TeamMember[];
  /** The first agent's, since that one decided whether the record was loaded. */
  contactWrite: "merge" | "replace";
  unloadedKeys: string[];
  /** On a web call, what its token allows. */
  page?: PageRights | undefined;
}

/** The agent that holds a call. */
export interface Assignment {
  /** A copy, so that the call goes on whatever happens to the agent or its draft. */
  agent: {
    id: string;
    name: string;
    /** Null for a draft. */
    version: number | null;
    config: AgentConfig;
    pins: Record<string, number>;
  };
  /** Null until `on_enter` has run. */
  rendered: { prompt: string; greeting: string; history: HistoryLine[] } | null;
  handoffs: number;
  /** The version of each agent that the call has met, by id. Null is the draft. */
  versions: Record<string, number | null>;
  /** Those of every agent that has held the call. */
  transientKeys: string[];
  /** Replaces the setup's, once an agent has loaded the record at a handoff. */
  unloadedKeys?: string[] | undefined;
}

/** `ending` is between the request to end and the commit. The API shows it as `active`. */
export type StoredCallStatus = "pending" | "active" | "ending" | "ended";

export interface CallRecord {
  id: string;
  workspaceId: string;
  channel: Channel;
  status: StoredCallStatus;
  contactKey: string;
  setup: CallSetup;
  assignment: Assignment;
  revision: number;
  fields: Field[];
}

/** What every event about a call says of it. */
export function aboutCall(
  call: Pick<CallRecord, "id" | "channel" | "assignment" | "contactKey">,
): Extract<NewEvent, { type: "call.started" }>["data"] {
  return {
    call_id: call.id,
    channel: call.channel,
    agent_id: call.assignment.agent.id,
    contact_key: call.contactKey,
  };
}

/** The keys of the contact record that did not fit in the call's userdata. */
export function unloadedKeysOf({ setup, assignment }: Pick<CallRecord, "setup" | "assignment">): string[] {
  return assignment.unloadedKeys ?? setup.unloadedKeys;
}
