import { HOOKS, walkOperations, type AgentDefinition, type ToolDefinition } from "@patchbay/definitions";

/** A tool or an agent with its defaults filled in. In the commands, it has names wherever the API has ids. */
export type Definition = { kind: "tool"; body: ToolDefinition } | { kind: "agent"; body: AgentDefinition };
export type Kind = Definition["kind"];

export interface Reference {
  kind: Kind;
  /** A name or an id. */
  target: string;
  path: string;
  retarget(target: string): void;
}

/** Unique in a workspace, and fit to show. */
export function labelOf(kind: Kind, name: string): string {
  return `${kind} ${name}`;
}

export function isSame(left: Definition, right: Definition): boolean {
  // As text, because the order of headers and of a schema's properties matters.
  return JSON.stringify(left.body) === JSON.stringify(right.body);
}

/** The tools and agents that a definition refers to. */
export function referencesOf({ kind, body }: Definition): Reference[] {
  const at = <Key extends string>(
    kind: Kind,
    holder: Partial<Record<Key, string>> | null,
    key: Key,
    path: string,
  ): Reference[] => {
    const target = holder?.[key];
    return holder && target !== undefined
      ? [{ kind, target, path, retarget: (next) => (holder[key] = next) }]
      : [];
  };
  if (kind === "tool") {
    return [...walkOperations(body.operations)].flatMap(({ operation, path }) =>
      operation.kind === "handoff"
        ? at("agent", operation.config, "target_agent_id", `operations.${path.join(".")}.config`)
        : [],
    );
  }
  const { config } = body;
  return [
    ...config.tools.flatMap((tool, index) => at("tool", tool, "tool_id", `config.tools.${index}`)),
    ...HOOKS.flatMap((hook) => at("tool", config[hook], "tool_id", `config.${hook}`)),
    ...config.handoffs.flatMap((handoff, index) =>
      at("agent", handoff, "agent_id", `config.handoffs.${index}`),
    ),
  ];
}

/** A copy whose references are replaced, where `replace` knows them. */
export function mapReferences(
  definition: Definition,
  replace: (kind: Kind, target: string) => string | undefined,
): Definition {
  const copy = JSON.parse(JSON.stringify({ kind: definition.kind, body: definition.body })) as Definition;
  for (const reference of referencesOf(copy))
    reference.retarget(replace(reference.kind, reference.target) ?? reference.target);
  return copy;
}
