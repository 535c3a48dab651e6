import {
  loadsContactRecord,
  neededVarsOf,
  PatchbayError,
  type AgentConfig,
  type CallStart,
  type Channel,
  type Field,
  type PageRights,
} from "@patchbay/definitions";
import { assertUserdataFits } from "@patchbay/engine";
import { createId, findContact, insertCall, type CallRecord } from "@patchbay/persistence";
import type { CallsContext } from "../calls-context.ts";
import { byKey, loadRecord, toFields, totalBytes } from "@patchbay/contacts";
import { LiveCall, waitsToConnect } from "../live-call.ts";
import { renderAssignment } from "./enter-agent.ts";

export interface NewCall {
  workspaceId: string;
  channel: Channel;
  start: CallStart;
  /** For a caller that must record the id before the call exists. */
  id?: string;
  /** A carrier's or platform's id. A second call with it is refused with a `DuplicateCallError`. */
  externalId?: string;
  page?: PageRights;
  /** When `start.userdata` was true, if not now. */
  seededAt?: Date | undefined;
}

export class DuplicateCallError extends Error {}

/** Stores a call with its first bag. Its agent has yet to enter. */
export async function createCall(
  context: CallsContext,
  { workspaceId, channel, start, id = createId("call"), externalId, page, seededAt }: NewCall,
): Promise<LiveCall> {
  const { catalog, database } = context;
  const team = start.agent_team ?? [];
  const [agent, ...members] = await Promise.all([
    catalog.agents.resolve(workspaceId, start.agent_id, start.agent_version),
    ...team
      .filter(({ agent_id }) => agent_id !== start.agent_id)
      .map(({ agent_id }) => catalog.agents.resolve(workspaceId, agent_id)),
  ]);
  const { config } = agent;
  assertCanStart(config, channel, start);

  const contactKey = start.contact_key ?? createId("anonymous");
  const isKnown = start.contact_key !== undefined && loadsContactRecord(config);
  const record = (isKnown && (await findContact(database, { workspaceId, contactKey }))?.fields) || [];
  const seeded = toSeeds({ start, id, seededAt }, record);
  const usedBytes = totalBytes(seeded);
  assertUserdataFits(usedBytes);
  const skippedKeys = [...seeded.map(({ key }) => key), ...config.conversation.transient_keys];
  const { loaded, unloadedKeys } = loadRecord(record, { usedBytes, skippedKeys });

  const stored: CallRecord = {
    id,
    workspaceId,
    channel,
    contactKey,
    fields: [...loaded, ...seeded],
    status: waitsToConnect(channel) ? "pending" : "active",
    revision: 0,
    setup: {
      vars: start.vars ?? {},
      phone: { ...start.system_vars },
      team,
      contactWrite: config.conversation.contact_write,
      unloadedKeys,
      page,
    },
    assignment: {
      agent,
      rendered: null,
      handoffs: 0,
      versions: Object.fromEntries([...members, agent].map((member) => [member.id, member.version])),
      transientKeys: config.conversation.transient_keys,
    },
  };
  const call = new LiveCall(stored);
  // With no hook to wait for, the prompt goes into the same commit.
  if (!config.on_enter && call.status === "active") call.assignment = await renderAssignment(context, call);
  if (!(await insertCall(database, { ...stored, assignment: call.assignment }, externalId)))
    throw new DuplicateCallError();
  return call;
}

export function assertCanStart(
  config: AgentConfig,
  channel: Channel,
  { vars = {} }: Pick<CallStart, "vars">,
): void {
  if (channel !== "external" && !config.model) {
    throw new PatchbayError(
      "BAD_REQUEST",
      `A ${channel} call needs an agent with a model. Set config.model, or start an external call.`,
    );
  }
  const issues = neededVarsOf(config)
    .filter((name) => !Object.hasOwn(vars, name))
    .map((name) => ({
      path: `vars.${name}`,
      code: "missing_var",
      message: `The agent requires the var '${name}'. Send it in vars.`,
    }));
  if (issues.length > 0)
    throw new PatchbayError("BAD_REQUEST", issues.map(({ message }) => message).join(" "), issues);
}

/** The request's keys. If they are older than the request, what the record has learned since stands. */
function toSeeds(
  { start, id, seededAt }: Pick<NewCall, "start" | "id" | "seededAt">,
  record: Field[],
): Field[] {
  const current = byKey(record);
  const seeds = toFields({ set: start.userdata }, { origin: "request", call_id: id }, current);
  if (!seededAt) return seeds;
  // The end of that millisecond, so that they win over what was written just before.
  const written_at = seededAt.getTime() * 1000 + 999;
  return seeds
    .filter(({ key }) => (current.get(key)?.written_at ?? 0) < written_at)
    .map((seed) => ({ ...seed, written_at }));
}
