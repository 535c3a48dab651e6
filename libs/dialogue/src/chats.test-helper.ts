import { randomBytes } from "node:crypto";
import { createAccounts } from "@patchbay/accounts";
import { createCallsContext, getCall } from "@patchbay/calls";
import { createCatalog } from "@patchbay/catalog";
import {
  agentDefinitionSchema,
  callStartSchema,
  secretInputSchema,
  toolDefinitionSchema,
  type Call,
  type Turn,
} from "@patchbay/definitions";
import { createNetworkGuard } from "@patchbay/network-guard";
import { openDatabase } from "@patchbay/persistence";
import { createSandbox } from "@patchbay/sandbox";
import type { ModelRequest, ScriptedModel } from "@patchbay/testing/scripted-model";
import { createTestDatabase } from "@patchbay/testing/test-database";
import { argumentsReadBy, unique, type TestTool } from "@patchbay/testing/test-workspace";
import { afterAll } from "vitest";
import { sendMessage, startConversation, type TurnChannel } from "./index.ts";

type Fields = Record<string, unknown>;

// All that a turn stands on, with no server around it.
const { location, remove } = await createTestDatabase();
const database = await openDatabase(location);
const [sandbox, guard] = [createSandbox(), createNetworkGuard({ allow: "127.0.0.1" })];
const masterKey = randomBytes(32);
const accounts = createAccounts({ database, masterKey, publicUrl: undefined });
const catalog = await createCatalog({ database, sandbox, masterKey });
const context = createCallsContext({
  database,
  catalog,
  sandbox,
  guardFor: () => guard,
  onError: console.error,
});
const { id: workspaceId } = await accounts.workspaces.create({ name: "Test" });

afterAll(async () => {
  await context.drain();
  for (const part of [catalog, guard, sandbox, database]) await part.close();
  await remove();
});

export async function putSecret(secret: Fields): Promise<void> {
  await catalog.secrets.put(workspaceId, secretInputSchema.parse(secret));
}

export async function publishTool(operations: Fields[], rest: Fields = {}): Promise<TestTool> {
  const definition = { name: unique("tool"), json_schema: argumentsReadBy(operations), operations, ...rest };
  const { id, name } = await catalog.tools.create(workspaceId, toolDefinitionSchema.parse(definition));
  await catalog.tools.publish(workspaceId, { id });
  return { id, name, ref: { tool_id: id } };
}

export async function publishAgent(config: Fields): Promise<string> {
  const definition = agentDefinitionSchema.parse({ name: unique("agent"), config });
  const { id } = await catalog.agents.create(workspaceId, definition);
  await catalog.agents.publish(workspaceId, { id });
  return id;
}

export interface Chat {
  send(text: string, options?: { messageId?: string; channel?: TurnChannel }): Promise<Turn>;
  read(): Promise<Call>;
}

export async function startChat(config: Fields, start: Fields = {}): Promise<Chat> {
  const input = callStartSchema.parse({ agent_id: await publishAgent(config), ...start });
  const call = { workspaceId, id: (await startConversation(context, workspaceId, input)).id };
  return {
    send: (text, { messageId, channel = {} } = {}) =>
      sendMessage(context, call, { message: { text, messageId }, channel }),
    read: () => getCall(context, call),
  };
}

export function chatWith(model: ScriptedModel, tools: TestTool[] = [], config: Fields = {}): Promise<Chat> {
  return startChat({ model: model.config, tools: tools.map(({ ref }) => ref), ...config });
}

/** A step of a model's script. */
export function calling(...tools: { name: string; args?: unknown; callId?: string }[]): Fields {
  return { toolCalls: tools.map(({ name, args, callId }) => ({ name, args, id: callId })) };
}

/** What the model was told of its tool calls. */
export function results({ messages }: ModelRequest): string[] {
  return messages.filter(({ role }) => role === "tool").map(({ text }) => text);
}

export function errorOf({ items }: Turn | Call): string | undefined {
  return items.find((item) => item.type === "error")?.message;
}
