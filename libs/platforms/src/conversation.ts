import { setTimeout as sleep } from "node:timers/promises";
import {
  createCall,
  digestOf,
  DuplicateCallError,
  endCallWith,
  enterExternalCall,
  runToolCall,
  type CallReference,
  type ToolCall,
} from "@patchbay/calls";
import { knownNumber } from "@patchbay/contacts";
import {
  contactKeySchema,
  PatchbayError,
  toInstruction,
  type CallStart,
  type HistoryLine,
} from "@patchbay/definitions";
import type { JsonObject } from "@patchbay/json";
import { findCallId } from "@patchbay/persistence";
import type { PlatformAgent } from "./platform.ts";

/** One of a platform's conversations, as a request describes it. */
export interface Conversation {
  platform: string;
  /** Any of the platform's ids finds the call. A new one takes the first. */
  ids: (string | null | undefined)[];
  contactKey?: string | null | undefined;
  humanNumber?: string | null | undefined;
  agentNumber?: string | null | undefined;
  direction?: "inbound" | "outbound" | undefined;
}

/** Platforms give up on a call's start after 7.5 s or more. */
const START_PATIENCE_MS = 5000;

/** The conversation's call, created on first sight. Its agent may still have to enter. */
async function findOrCreate(
  { context, workspaceId, agentId }: PlatformAgent,
  conversation: Conversation,
): Promise<CallReference> {
  // Each agent has its own credentials, so one cannot reach another's calls by their id.
  const externalIds = conversation.ids.flatMap((id) =>
    id ? digestOf([conversation.platform, agentId, id]) : [],
  );
  const [externalId] = externalIds;
  if (externalId === undefined)
    throw new PatchbayError("BAD_REQUEST", "The request does not say which conversation it belongs to.");
  for (;;) {
    for (const candidate of externalIds) {
      const id = await findCallId(context.database, workspaceId, candidate);
      if (id !== undefined) return { workspaceId, id };
    }
    const { version, config } = await context.catalog.agents.resolve(workspaceId, agentId);
    try {
      const { id } = await createCall(context, {
        workspaceId,
        channel: "external",
        externalId,
        start: {
          ...toStart(agentId, conversation),
          agent_version: version ?? undefined,
          vars: config.platforms.vars,
        },
      });
      return { workspaceId, id };
    } catch (error) {
      if (!(error instanceof DuplicateCallError)) throw error;
    }
  }
}

function toStart(
  agent_id: string,
  { contactKey, humanNumber, agentNumber, direction }: Conversation,
): CallStart {
  const number = knownNumber(humanNumber, agentNumber);
  if (contactKey && !contactKeySchema.safeParse(contactKey).success)
    throw new PatchbayError("BAD_REQUEST", "A contact key has 1 to 256 characters.");
  const system_vars = {
    ...(number && { human_phone_number: number }),
    ...(agentNumber && { agent_phone_number: knownNumber(agentNumber) ?? agentNumber }),
    ...(direction && { direction }),
  };
  return { agent_id, contact_key: contactKey || number, system_vars };
}

export async function joinConversation(
  agent: PlatformAgent,
  conversation: Conversation,
): Promise<CallReference> {
  const reference = await findOrCreate(agent, conversation);
  await enterExternalCall(agent.context, reference);
  return reference;
}

/** The bag, and beside it what the agent would tell a model. A slow `on_enter` goes on, but is not waited for. */
export async function startConversation(
  agent: PlatformAgent,
  conversation: Conversation,
): Promise<JsonObject> {
  const { context } = agent;
  const reference = await findOrCreate(agent, conversation);
  const entering = enterExternalCall(context, reference);
  context.detach(entering);
  await Promise.race([entering, sleep(START_PATIENCE_MS, undefined, { ref: false })]);
  return context.liveCalls.use(reference, async ({ bag, assignment }) => {
    const { prompt = "", greeting = "", history = [] } = assignment.rendered ?? {};
    const patchbay_history = history
      .map(({ role, text, at }) => `${at?.slice(0, 10) ?? role}: ${text}`)
      .join("\n");
    return { ...bag.values, patchbay_prompt: prompt, patchbay_greeting: greeting, patchbay_history };
  });
}

/** One line for the platform's model, and never an empty one. */
export type ToolAnswer = { result: string } | { error: string };

/**
 * Another platform cannot perform a run's outputs, so its model is told of them. A refusal is an answer too, since
 * these platforms show their model only what comes with a 200.
 */
export async function runTool(
  { context }: PlatformAgent,
  reference: CallReference,
  toolCall: ToolCall,
): Promise<ToolAnswer> {
  try {
    const { ok, llm_response, outputs } = await runToolCall(context, reference, toolCall);
    const parts = [llm_response, ...outputs.map(toInstruction)].filter(Boolean);
    const text = parts.join(" ").replace(/[\r\n\u2028\u2029]+/g, " ") || "Done.";
    return ok ? { result: text } : { error: text };
  } catch (error) {
    if (!(error instanceof PatchbayError)) throw error;
    return { error: `The tool did not run. ${error.message}` };
  }
}

export async function endConversation(
  agent: PlatformAgent,
  conversation: Conversation,
  report: { summary: string | null | undefined; lines: ReportedLine[] },
): Promise<void> {
  const transcript = report.lines.flatMap(({ role, text }): HistoryLine[] => {
    const ours = ROLES.get(role ?? "");
    return ours && text ? [{ role: ours, text }] : [];
  });
  await endCallWith(agent.context, await joinConversation(agent, conversation), {
    summary: report.summary || undefined,
    transcript,
    reason: "ended_by_platform",
  });
}

interface ReportedLine {
  role: string | null | undefined;
  text: string | null | undefined;
}

const ROLES = new Map<string, HistoryLine["role"]>([
  ["user", "user"],
  ["agent", "assistant"],
  ["assistant", "assistant"],
  ["bot", "assistant"],
]);
