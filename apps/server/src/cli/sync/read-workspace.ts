import { agentDefinitionSchema, toolDefinitionSchema } from "@patchbay/definitions";
import { Patchbay, type Agent, type Tool } from "@patchbay/sdk";
import { CommandError } from "../command-error.ts";
import { labelOf, mapReferences, type Definition, type Kind } from "../definition.ts";

export const PAGE = { limit: 200 };

export interface Remote {
  /** The draft. */
  definition: Definition;
  resource: Tool | Agent;
}

export interface Workspace {
  client: Patchbay;
  /** Its name and its server. */
  title: string;
  /** By label. */
  remotes: Map<string, Remote>;
  /** The name of each tool and agent, by id. */
  names: Map<string, string>;
}

export async function readWorkspace(url: string | undefined): Promise<Workspace> {
  const client = connect(url);
  const [{ name }, tools, agents] = await Promise.all([
    client.workspace.get(),
    collect(client.tools.list(PAGE)),
    collect(client.agents.list(PAGE)),
  ]);
  const names = new Map([...tools, ...agents].map(({ id, name }) => [id, name]));
  const toEntry = (kind: Kind, resource: Tool | Agent): [string, Remote] => [
    labelOf(kind, resource.name),
    { resource, definition: toDefinition(kind, resource, names) },
  ];
  const remotes = new Map([
    ...tools.map((tool) => toEntry("tool", tool)),
    ...agents.map((agent) => toEntry("agent", agent)),
  ]);
  return { client, title: `'${name}' at ${client.url}`, remotes, names };
}

export function connect(url: string | undefined): Patchbay {
  if (!process.env.PATCHBAY_API_KEY)
    throw new CommandError(
      "Set PATCHBAY_API_KEY to a key of the workspace. 'npx --no -- patchbay keys create' makes one.",
    );
  try {
    return new Patchbay({ url });
  } catch (error) {
    throw new CommandError((error as Error).message);
  }
}

/** Takes a definition's own fields from what the API answered. */
export function toDefinition(kind: Kind, answer: { name: string }, names: Map<string, string>): Definition {
  const { data } = (kind === "tool" ? toolDefinitionSchema : agentDefinitionSchema).strip().safeParse(answer);
  if (!data)
    throw new CommandError(
      `This command cannot read the ${kind} '${answer.name}'. Use the server's version of Patchbay.`,
    );
  return mapReferences({ kind, body: data } as Definition, (_, id) => names.get(id));
}

export function resourcesOf({ client }: Workspace, kind: Kind): Patchbay["tools" | "agents"] {
  return kind === "tool" ? client.tools : client.agents;
}

export async function collect<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const collected: Item[] = [];
  for await (const item of items) collected.push(item);
  return collected;
}
