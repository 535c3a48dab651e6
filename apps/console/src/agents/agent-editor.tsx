import { neededVarsOf, type Agent, type AgentDefinition, type Finding } from "@patchbay/definitions";
import { useState, type ReactNode } from "react";
import { AGENT } from "../drafts/draft-kinds.ts";
import { DraftPage } from "../drafts/draft-page.tsx";
import { useDraft } from "../drafts/use-draft.ts";
import { cursorOn } from "../forms/cursor.ts";
import { usePageMemory } from "../forms/use-page-memory.ts";
import { NO_SEED } from "../playground/playground-call.ts";
import { Playground } from "../playground/playground.tsx";
import { PublishDialog } from "../publishing/publish-dialog.tsx";
import { filledIn } from "../tools/test/test-inputs.ts";
import { BehindNotice } from "./behind-notice.tsx";
import { MemoryTab } from "./memory-tab.tsx";
import { ModelTab } from "./model-tab.tsx";
import { PlatformsTab } from "./platforms-tab.tsx";
import { previewScope } from "./preview-prompt.ts";
import { PromptTab } from "./prompt-tab.tsx";
import { ToolsTab } from "./tools-tab.tsx";
import { useAgentFindings } from "./use-agent-findings.ts";
import { VoiceTab } from "./voice-tab.tsx";

export function AgentEditor({ agent }: { agent: Agent }): ReactNode {
  const draft = useDraft<AgentDefinition>(AGENT, agent);
  const config = draft.cursor.at("config");
  const [seed, setSeed] = usePageMemory(`seed.${agent.id}`, NO_SEED);
  const [isPublishing, setPublishing] = useState(false);
  const sample = previewScope(config.value, {
    ...seed,
    userdata: filledIn(seed.userdata),
    vars: filledIn(seed.vars),
  });
  const behind = <BehindNotice pins={agent.pins} />;
  return (
    <>
      <DraftPage
        draft={draft}
        findings={useAgentFindings(draft.cursor.value)}
        tabs={[
          { value: "prompt", label: "Prompt", content: <PromptTab of={draft.cursor} sample={sample} /> },
          { value: "tools", label: "Tools", content: <ToolsTab of={config} pins={agent.pins} /> },
          { value: "memory", label: "Memory", content: <MemoryTab of={config.at("conversation")} /> },
          { value: "model", label: "Model", content: <ModelTab of={config.at("model")} /> },
          { value: "voice", label: "Voice", content: <VoiceTab of={config.at("voice")} /> },
          {
            value: "platforms",
            label: "Platforms",
            content: (
              <PlatformsTab
                of={config.at("platforms")}
                neededVars={neededVarsOf(config.value)}
                agent={agent}
              />
            ),
          },
        ]}
        notice={behind}
        reveal={tabOfFinding}
        onPublish={() => setPublishing(true)}
        aside={<Playground draft={draft} seed={cursorOn(seed, setSeed)} />}
      />
      {isPublishing && (
        <PublishDialog draft={draft} onClose={() => setPublishing(false)}>
          {behind}
        </PublishDialog>
      )}
    </>
  );
}

function tabOfFinding({ path }: Finding): string {
  if (/^config\.(tools|handoffs|on_)/.test(path)) return "tools";
  if (path.startsWith("config.platforms")) return "platforms";
  if (path.startsWith("config.conversation")) return "memory";
  if (path.startsWith("config.voice")) return "voice";
  return path.startsWith("config.model") ? "model" : "prompt";
}
