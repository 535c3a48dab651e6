import type { Agent, AgentConfig, PlatformSetup } from "@patchbay/definitions";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "../api/api.ts";
import { Editable } from "../drafts/editable.tsx";
import type { Cursor } from "../forms/cursor.ts";
import { Group } from "../forms/layout.tsx";
import { useQueryString } from "../lib/use-query-string.ts";
import { PublicUrlNotice } from "../phone/public-url-notice.tsx";
import { Button } from "../ui/button.tsx";
import { CopyButton, CopyField } from "../ui/copy-button.tsx";
import { Notice } from "../ui/notice.tsx";
import { Section } from "../ui/page.tsx";
import { QueryView } from "../ui/query-view.tsx";
import { PlatformFields, PlatformVars } from "./platform-fields.tsx";

const NAMES = { mcp: "MCP", vapi: "Vapi", retell: "Retell", elevenlabs: "ElevenLabs" };
const PLATFORMS = Object.keys(NAMES) as PlatformSetup["platform"][];

export function PlatformsTab({
  of,
  neededVars,
  agent,
}: {
  of: Cursor<AgentConfig["platforms"]>;
  neededVars: string[];
  agent: Agent;
}): ReactNode {
  const [{ platform: wanted }, change] = useQueryString();
  const platform = PLATFORMS.find((known) => known === wanted) ?? "mcp";
  const isLive = agent.published_version !== null;
  const query = useQuery(api.agents.getPlatforms.queryOptions({ id: agent.id }, { enabled: isLive }));
  return (
    <div className="flex flex-col gap-5">
      <div role="group" aria-label="Platform" className="flex flex-wrap gap-1">
        {PLATFORMS.map((option) => (
          <Button
            key={option}
            size="sm"
            variant="ghost"
            aria-pressed={option === platform}
            className="aria-pressed:bg-hover aria-pressed:text-ink"
            onClick={() => change({ platform: option })}
          >
            {NAMES[option]}
          </Button>
        ))}
      </div>
      {platform !== "mcp" && (
        <Editable>
          <PublicUrlNotice who={NAMES[platform]} />
          <PlatformFields key={platform} of={of} platform={platform} />
        </Editable>
      )}
      <PlatformVars of={of.at("vars")} needed={neededVars} />
      <Section
        title={`Settings for ${NAMES[platform]}`}
        description="The other side does the talking, with the live version's tools and memory."
      >
        {isLive ? (
          <QueryView query={query}>
            {({ platforms }) =>
              platforms.map((setup) => setup.platform === platform && <Setup key={platform} {...setup} />)
            }
          </QueryView>
        ) : (
          <Notice>Publish the agent to get its URL and settings.</Notice>
        )}
      </Section>
    </div>
  );
}

function Setup({ url, missing, settings }: PlatformSetup): ReactNode {
  return (
    <div className="flex flex-col gap-4">
      {missing && <Notice tone="warning">The live version lacks {missing} Set it above, and publish.</Notice>}
      <Group label="URL">
        <CopyField label="Copy the URL" text={url} />
      </Group>
      {settings.map(({ where, value }) => {
        if (typeof value === "string")
          return (
            <Group key={where} label={where}>
              <CopyField label={`Copy: ${where}`} text={value} />
            </Group>
          );
        const text = JSON.stringify(value, null, 2);
        return (
          <Group key={where} label={where} actions={<CopyButton label={`Copy: ${where}`} text={text} />}>
            <pre
              tabIndex={0}
              className="max-h-56 overflow-auto rounded-md border bg-sunken px-2.5 py-2 text-xs wrap-anywhere whitespace-pre-wrap"
            >
              {text}
            </pre>
          </Group>
        );
      })}
    </div>
  );
}
