import type { AgentDefinition, OfferedTool, Output } from "@patchbay/definitions";
import type { JsonObject } from "@patchbay/json";
import { client } from "../api/api.ts";
import { requireRevision, requireSaved, type Draft } from "../drafts/use-draft.ts";
import { filledIn, filledInAsText } from "../tools/test/test-inputs.ts";

export interface Seed {
  contact_key?: string;
  userdata: JsonObject;
  vars: JsonObject;
}

export const NO_SEED: Seed = { userdata: {}, vars: {} };

/** What starting a call returned that reading it does not. The tab stores it, so it holds nothing about the caller. */
export interface PlaygroundCall {
  id: string;
  /** The revision of the draft that it runs. */
  revision: number;
  /** Only a call with no model has these. */
  byHand?: { tools: OfferedTool[] };
}

export async function startCall(
  draft: Draft<AgentDefinition>,
  seed: Seed,
  joinByVoice?: (address: { url: string; token: string }) => void,
): Promise<PlaygroundCall & { greeting?: string }> {
  const { resource, store } = draft;
  await requireSaved(store);
  const { revision } = store.state.base;
  await requireRevision(draft, revision);
  const input = {
    agent_id: resource.id,
    agent_version: "draft" as const,
    contact_key: seed.contact_key,
    userdata: filledIn(seed.userdata),
    vars: filledInAsText(seed.vars),
  };
  if (joinByVoice) {
    const { id, token } = await client.calls.createToken.mutate(input);
    // Not the token's own `url`: the console may connect only to the address that it was opened at.
    joinByVoice({ token, url: `${location.origin.replace(/^http/, "ws")}/v1/calls/${id}/socket` });
    return { id, revision };
  }
  if (store.value.config.model) return { id: (await client.conversations.create.mutate(input)).id, revision };
  const { id, greeting, tools, outputs } = await client.calls.create.mutate(input);
  return { id, revision, greeting, byHand: { tools: toolsAfter(outputs) ?? tools } };
}

/** The next agent's tools, if the outputs hand the call over. */
export function toolsAfter(outputs: Output[]): OfferedTool[] | undefined {
  return outputs
    .flatMap((output) => (output.kind === "handoff" && output.tools ? [output.tools] : []))
    .at(-1);
}
