import { randomBytes } from "node:crypto";
import type { TestClient, TestResponse } from "./test-client.ts";

type Fields = Record<string, unknown>;
type Body = TestResponse["body"];

export interface TestTool {
  id: string;
  name: string;
  /** For an agent's `tools` and hooks. */
  ref: { tool_id: string };
}

export interface TestCall {
  id: string;
  /** The answer that started it. */
  started: Body;
  path: string;
  run(tool: Pick<TestTool, "name">, args?: unknown, rest?: Fields): Promise<Body>;
  send(text: string, rest?: Fields): Promise<Body>;
  patch(patch: Fields): Promise<Body>;
  end(body?: Fields): Promise<Body>;
  read(): Promise<Body>;
}

export function unique(prefix: string): string {
  return `${prefix}_${randomBytes(5).toString("hex")}`;
}

/** A schema that declares every argument that a tree reads. */
export function argumentsReadBy(operations: Fields[]): Fields {
  const names = Array.from(JSON.stringify(operations).matchAll(/\{\{args\.(\w+)/g), ([, name]) => [name, {}]);
  return { type: "object", properties: Object.fromEntries(names) };
}

/** Sets up published tools, agents and calls through the API, so that a test shows only what it is about. */
export class TestWorkspace {
  readonly #server: TestClient;

  constructor(server: TestClient) {
    this.#server = server;
  }

  /** Declares every argument that the tree reads, unless `rest` has a schema. */
  async tool(operations: Fields[], rest: Fields = {}): Promise<TestTool> {
    const { id, name } = await this.#server.ok("POST", "/v1/tools", {
      name: unique("tool"),
      json_schema: argumentsReadBy(operations),
      operations,
      ...rest,
    });
    await this.#server.ok("POST", `/v1/tools/${id}/publish`);
    return { id, name, ref: { tool_id: id } };
  }

  async agent(config: Fields = {}): Promise<string> {
    const { id } = await this.#server.ok("POST", "/v1/agents", { name: unique("agent"), config });
    await this.#server.ok("POST", `/v1/agents/${id}/publish`);
    return id;
  }

  /** `agent` is an id, or the config of a new one. */
  call(agent: string | Fields, start: Fields = {}): Promise<TestCall> {
    return this.#start("/v1/calls", agent, start);
  }

  chat(agent: string | Fields, start: Fields = {}): Promise<TestCall> {
    return this.#start("/v1/conversations", agent, start);
  }

  async record(contactKey: string): Promise<Body> {
    return (await this.#server.ok("GET", `/v1/contacts/${encodeURIComponent(contactKey)}`)).userdata;
  }

  async #start(route: string, agent: string | Fields, start: Fields): Promise<TestCall> {
    const server = this.#server;
    const started = await server.ok("POST", route, {
      agent_id: typeof agent === "string" ? agent : await this.agent(agent),
      ...start,
    });
    const path = `/v1/calls/${started.id}`;
    return {
      id: started.id,
      started,
      path,
      run: (tool, args = {}, rest) =>
        server.ok("POST", `${path}/tools/${tool.name}`, { arguments: args, ...rest }),
      send: (text, rest) => server.ok("POST", `${path}/messages`, { text, ...rest }),
      patch: (patch) => server.ok("PATCH", `${path}/userdata`, patch),
      end: (body) => server.ok("POST", `${path}/end`, body),
      read: () => server.ok("GET", path),
    };
  }
}

/** What the agent said in a turn or a call. */
export function replies({
  items,
}: {
  items: { type: string; role?: string; text?: string }[];
}): (string | undefined)[] {
  return items.filter(({ type, role }) => type === "message" && role === "assistant").map(({ text }) => text);
}

/** The events of a whole `text/event-stream`, as `[name, data]`. */
export function readEvents(text: string): [string, Body][] {
  return Array.from(text.matchAll(/^event: (.*)\ndata: (.*)$/gm), ([, name = "", data = ""]) => [
    name,
    JSON.parse(data),
  ]);
}
