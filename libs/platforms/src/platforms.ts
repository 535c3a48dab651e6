import { varsThatPlatformsLack, type PlatformSetup } from "@patchbay/definitions";
import { elevenLabs } from "./elevenlabs.ts";
import { mcp } from "./mcp.ts";
import type { Platform, PlatformAgent } from "./platform.ts";
import { retell } from "./retell.ts";
import { vapi } from "./vapi.ts";

export const PLATFORMS: Platform[] = [mcp, vapi, retell, elevenLabs];

/** What to paste where on each platform, for an agent's live version. */
export async function describePlatforms({
  context,
  workspaceId,
  agentId,
}: PlatformAgent & { context: { publicUrl(): string } }): Promise<PlatformSetup[]> {
  const agent = await context.catalog.agents.resolve(workspaceId, agentId);
  const { offered: tools } = await context.toolboxes.of(agent);
  const headers = { Authorization: "Bearer <an editor API key>" };
  const missingVars = varsThatPlatformsLack(agent.config).map(
    (name) => `a value for the required variable '${name}', without which every call is refused.`,
  );
  return PLATFORMS.map((platform) => {
    const url = `${context.publicUrl()}${platform.path}/${agentId}`;
    const config = agent.config.platforms;
    const { missing, settings } = platform.describe({ url, headers, tools, config });
    const lacks = [...missingVars, ...(missing === null ? [] : [missing])];
    return { platform: platform.name, url, missing: lacks.join(" It also lacks ") || null, settings };
  });
}
