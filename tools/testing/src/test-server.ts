import { randomBytes } from "node:crypto";
import { startServer, type RunningServer, type Settings } from "@patchbay/server";
import { createTestDatabase } from "./test-database.ts";

export interface TestRequestOptions {
  /** Another API key, or `null` for none. */
  key?: string | null;
  headers?: Record<string, string>;
}

// oxlint-disable-next-line typescript/no-explicit-any -- a test reads an answer as freely as any client does
type Body = any;

export interface TestResponse {
  status: number;
  headers: Headers;
  text: string;
  /** Null unless the answer is JSON. */
  body: Body;
}

export interface TestServer extends Pick<RunningServer, "url" | "services" | "database"> {
  /** An admin key of the first workspace. */
  key: string;
  /** Start a second server with these, on PostgreSQL. */
  settings: Settings;
  /** A string `body` is sent as it is, any other as JSON. */
  request(method: string, path: string, body?: unknown, options?: TestRequestOptions): Promise<TestResponse>;
  /** The body of an answer that must be a 200. */
  ok(method: string, path: string, body?: unknown, options?: TestRequestOptions): Promise<Body>;
  /** Returns the new workspace's admin key. */
  createWorkspace(): Promise<string>;
  /** Stops and starts again on the same database, at a new `url`. */
  restart(): Promise<void>;
  close(): Promise<void>;
}

/** The real server, in this process, on a database of its own. Its tools may call 127.0.0.1. */
export async function startTestServer(overrides: Partial<Settings> = {}): Promise<TestServer> {
  const database = await createTestDatabase();
  const key = overrides.bootstrapKey ?? randomBytes(24).toString("hex");
  const settings: Settings = {
    host: "127.0.0.1",
    port: 0,
    database: database.location,
    masterKey: randomBytes(32),
    bootstrapKey: key,
    egressAllow: "127.0.0.1",
    logLevel: "error",
    ...overrides,
  };
  const start = (): Promise<RunningServer> => startServer(settings, () => {});
  let running = await start().catch(async (error: unknown) => {
    await database.remove();
    throw error;
  });

  const request: TestServer["request"] = async (method, path, body, { key: bearer = key, headers } = {}) => {
    const response = await fetch(running.url + path, {
      method,
      headers: {
        ...(bearer !== null && { authorization: `Bearer ${bearer}` }),
        ...(body !== undefined && { "content-type": "application/json" }),
        ...headers,
      },
      body: typeof body === "string" ? body : JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = response.headers.get("content-type")?.includes("json");
    return {
      status: response.status,
      headers: response.headers,
      text,
      body: isJson ? JSON.parse(text) : null,
    };
  };

  return {
    key,
    settings,
    get url() {
      return running.url;
    },
    get services() {
      return running.services;
    },
    get database() {
      return running.database;
    },
    request,
    async ok(method, path, body, options) {
      const response = await request(method, path, body, options);
      if (response.status !== 200) throw new Error(`${method} ${path}: ${response.status} ${response.text}`);
      return response.body;
    },
    createWorkspace: async () => (await running.services.catalog.workspaces.create({ name: "Another" })).key,
    async restart() {
      await running.close();
      running = await start();
    },
    async close() {
      await running.close();
      await database.remove();
    },
  };
}
