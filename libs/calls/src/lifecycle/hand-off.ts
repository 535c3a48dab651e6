import { loadRecord, nextWriteTime } from "@patchbay/contacts";
import {
  loadsContactRecord,
  MAX_HANDOFFS,
  PatchbayError,
  type AgentConfig,
  type Item,
  type OutputOf,
  type Trace,
} from "@patchbay/definitions";
import { findContact, unloadedKeysOf, type Assignment } from "@patchbay/persistence";
import type { CallsContext } from "../calls-context.ts";
import type { LiveCall } from "../live-call.ts";
import type { Perform } from "../runs/execute-run.ts";
import { runHook } from "../runs/run-hook.ts";
import { saveCall } from "../save-call.ts";
import { enterAgent } from "./enter-agent.ts";
import { resolveInCall } from "./resolve-in-call.ts";

/** The agent that a handoff names. A channel asks while the operation runs, so that a bad target fails it. */
export async function resolveHandoff(
  context: CallsContext,
  call: LiveCall,
  handoff: OutputOf<"handoff">,
): Promise<Assignment["agent"]> {
  if (call.assignment.handoffs >= MAX_HANDOFFS)
    throw new PatchbayError("BAD_REQUEST", `a call allows at most ${MAX_HANDOFFS} handoffs`);
  const id =
    handoff.target_agent_id ?? call.setup.team.find(({ name }) => name === handoff.agent_name)?.agent_id;
  if (id === undefined)
    throw new PatchbayError(
      "BAD_REQUEST",
      `the call's agent_team has no member named '${handoff.agent_name}'`,
    );
  const agent = await resolveInCall(context, call, id);
  if (call.channel !== "external" && !agent.config.model)
    throw new PatchbayError("BAD_REQUEST", `the agent '${agent.name}' has no model`);
  return agent;
}

export interface HandoffRequest {
  handoff: OutputOf<"handoff">;
  perform: Perform;
  /** Resolves when the source's last lines are out. */
  linesSaid?: () => Promise<void>;
  /** Hears of the item that marks the handoff, before the target enters. */
  announce?: (item: Item) => void;
}

/** The source's `on_exit` runs, the call goes to the target, and the target enters. Returns the two hooks' runs. */
export async function handOff(
  context: CallsContext,
  call: LiveCall,
  { handoff, perform, linesSaid, announce }: HandoffRequest,
): Promise<{ exited: Trace | undefined; entered: Trace | undefined }> {
  const exited = await runHook(context, call, { hook: "on_exit", perform });
  await linesSaid?.();
  const item = await reassign(context, call, handoff);
  announce?.(item);
  return { exited, entered: await enterAgent(context, call, perform) };
}

/** Gives the call, with its one bag, to a handoff's target. Returns the item that marks the handoff. */
async function reassign(context: CallsContext, call: LiveCall, handoff: OutputOf<"handoff">): Promise<Item> {
  const agent = await resolveHandoff(context, call, handoff);
  const { handoffs, versions, transientKeys } = call.assignment;
  const allTransient = [...new Set([...transientKeys, ...agent.config.conversation.transient_keys])];
  const unloadedKeys = await giveMemory(context, call, { config: agent.config, transientKeys: allTransient });
  const assignment: Assignment = {
    agent,
    unloadedKeys,
    rendered: null,
    handoffs: handoffs + 1,
    versions: { ...versions, [agent.id]: agent.version },
    transientKeys: allTransient,
  };
  const { context: shown, summary, recent_turns } = handoff;
  const item = call.transcript.add({
    type: "handoff",
    agent_id: agent.id,
    agent_name: agent.name,
    context: shown,
    summary,
    recent_turns,
  });
  await saveCall(context, call, { assignment });
  call.assignment = assignment;
  return item;
}

/** Leaves the bag with what the target's own settings ask of the record. Gives the keys that did not fit. */
async function giveMemory(
  { database }: CallsContext,
  call: LiveCall,
  { config, transientKeys }: { config: AgentConfig; transientKeys: string[] },
): Promise<string[]> {
  const { bag } = call;
  const record = loadsContactRecord(config) ? await findContact(database, call) : undefined;
  const unset = transientKeys.filter((key) => bag.fields.get(key)?.loaded);
  bag.write({ unset }, { origin: "api", call_id: call.id, isCallOnly: () => true });
  if (!record) return unloadedKeysOf(call);

  // A page must not shadow the record by writing a key before it is loaded.
  const held = [...bag.fields.values()].filter(({ call_only }) => !call_only).map(({ key }) => key);
  const { loaded, unloadedKeys } = loadRecord(record.fields, {
    usedBytes: bag.bytes,
    skippedKeys: [...held, ...transientKeys],
  });
  bag.add(
    loaded.map((field) => {
      const shadow = bag.fields.get(field.key);
      return shadow ? { ...field, written_at: nextWriteTime(shadow.written_at) } : field;
    }),
  );
  return unloadedKeys;
}
