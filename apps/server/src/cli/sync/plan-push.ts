import { isSame, labelOf, referencesOf, type Definition } from "../definition.ts";
import type { Remote, Workspace } from "./read-workspace.ts";

export interface Change {
  label: string;
  /** `publish` is for a draft that is already as the file says, `repin` for an agent whose tools have moved on. */
  action: "create" | "update" | "publish" | "repin";
  definition: Definition;
  remote: Remote | undefined;
}

export interface PushPlan {
  changes: Change[];
  /** The labels of agents with no file, which stay on old tool versions lest their drafts go live. */
  leftBehind: string[];
}

export function planPush(definitions: Definition[], workspace: Workspace): PushPlan {
  const changes = new Map<string, Change>();
  const inFiles = new Set<string>();
  for (const definition of definitions) {
    const label = labelOf(definition.kind, definition.body.name);
    const remote = workspace.remotes.get(label);
    const action = chooseAction(definition, remote);
    inFiles.add(label);
    if (action) changes.set(label, { label, action, definition, remote });
  }

  const leftBehind: string[] = [];
  for (const [label, remote] of workspace.remotes) {
    const { resource, definition } = remote;
    if (!("pins" in resource) || changes.has(label)) continue;
    const isBehind = resource.pins.some(({ tool_id, behind }) => {
      const tool = labelOf("tool", workspace.names.get(tool_id) ?? "");
      return changes.has(tool) || (behind && (inFiles.has(label) || inFiles.has(tool)));
    });
    if (!isBehind) continue;
    if (resource.has_unpublished_changes) leftBehind.push(label);
    else changes.set(label, { label, action: "repin", definition, remote });
  }
  return { changes: [...changes.values()], leftBehind };
}

function chooseAction(definition: Definition, remote: Remote | undefined): Change["action"] | undefined {
  if (!remote) return "create";
  if (!isSame(definition, remote.definition)) return "update";
  return remote.resource.has_unpublished_changes ? "publish" : undefined;
}

/** The labels that a change must wait for: an agent pins its tools, and a tool needs its handoffs' agents live. */
export function prerequisitesOf({ definition }: Change): string[] {
  return referencesOf(definition)
    .filter(({ kind }) => kind !== definition.kind)
    .map(({ kind, target }) => labelOf(kind, target));
}
