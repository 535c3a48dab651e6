import { once } from "node:events";
import http, { type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import https from "node:https";
import type { AddressInfo } from "node:net";
import { text as readText } from "node:stream/consumers";

export interface RecordedRequest {
  method: string;
  /** The path and query, as they arrived. */
  url: string;
  headers: IncomingHttpHeaders;
  /** Flat names and values, in the order and letter case of the wire. */
  rawHeaders: string[];
  text: string;
  json(): unknown;
}

/** Returns a value to send as JSON. One that writes `response` itself returns nothing, and ends it itself. */
export type ReplyFunction = (request: RecordedRequest, response: ServerResponse) => unknown;
export type Reply = ReplyFunction | object | string | number | boolean | null;

export interface LoopbackApiOptions {
  /** A loopback address; `127.0.0.1` by default. */
  host?: string;
  tls?: { key: string; cert: string };
}

export interface LoopbackApi {
  /** The origin, with no trailing slash. */
  url: string;
  port: number;
  requests: RecordedRequest[];
  /** How many connections have been accepted so far. */
  readonly connections: number;
  server: http.Server;
  /** The oldest request that no earlier call returned, waiting for it if need be. */
  nextRequest(): Promise<RecordedRequest>;
  close(): Promise<void>;
}

/** Starts an API on a free loopback port that records each request and answers it with `reply`. */
export async function startLoopbackApi(
  reply: Reply = {},
  { host = "127.0.0.1", tls }: LoopbackApiOptions = {},
): Promise<LoopbackApi> {
  const requests: RecordedRequest[] = [];
  const waiting: ((request: RecordedRequest) => void)[] = [];
  let consumed = 0;
  let connections = 0;

  async function serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const request = await record(incoming);
    requests.push(request);
    waiting.shift()?.(request);
    const value: unknown = typeof reply === "function" ? await reply(request, response) : reply;
    if (value === undefined || response.headersSent || response.destroyed) return;
    if (!response.hasHeader("content-type")) response.setHeader("content-type", "application/json");
    response.end(JSON.stringify(value));
  }

  const server = tls ? https.createServer(tls) : http.createServer();
  server.on("connection", () => connections++);
  server.on("request", (incoming: IncomingMessage, response: ServerResponse) => {
    serve(incoming, response).catch((error: unknown) => {
      if (response.headersSent) response.destroy();
      else response.writeHead(500).end(JSON.stringify({ error: String(error) }));
    });
  });
  await once(server.listen(0, host), "listening");
  const { port } = server.address() as AddressInfo;

  return {
    url: `${tls ? "https" : "http"}://${host.includes(":") ? `[${host}]` : host}:${port}`,
    port,
    requests,
    server,
    get connections() {
      return connections;
    },
    nextRequest() {
      const arrived = requests[consumed++];
      return arrived ? Promise.resolve(arrived) : new Promise((resolve) => waiting.push(resolve));
    },
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

async function record(incoming: IncomingMessage): Promise<RecordedRequest> {
  const { method = "", url = "", headers, rawHeaders } = incoming;
  const text = await readText(incoming);
  return { method, url, headers, rawHeaders, text, json: (): unknown => JSON.parse(text) };
}
