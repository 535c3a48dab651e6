import type { FetchAnswer } from "../protocol.ts";
import { callHost, toText } from "./call-host.ts";
import { Headers } from "./headers.ts";
import type { PairsInit } from "./pair-list.ts";
import { URLSearchParams } from "./url-search-params.ts";

const awaited = new Map<number, (answer: FetchAnswer) => void>();

export class Response {
  readonly status: number;
  readonly ok: boolean;
  readonly statusText = "";
  readonly redirected = false;
  readonly headers: Headers;
  url = "";
  readonly #body: string;

  constructor(body = "", { status = 200, headers }: { status?: number; headers?: PairsInit } = {}) {
    this.status = status;
    this.ok = status >= 200 && status < 300;
    this.headers = new Headers(headers);
    this.#body = body.startsWith("\uFEFF") ? body.slice(1) : body;
  }

  async text(): Promise<string> {
    return this.#body;
  }

  /** An integer that a double would round arrives as a string. */
  async json(): Promise<unknown> {
    return callHost("parseJson", this.#body);
  }
}

export async function fetch(
  resource: unknown,
  init?: { method?: string; headers?: PairsInit; body?: unknown },
): Promise<Response> {
  const url = toText(resource);
  const method = (init?.method ?? "GET").toUpperCase();
  const headers = new Headers(init?.headers);
  const body = encodeBody(init?.body ?? null, headers);
  if (body !== null && (method === "GET" || method === "HEAD"))
    throw new TypeError(`fetch: a ${method} takes no body`);

  // Made now, while the script's line is still on the stack.
  const failure = new Error();
  const id = callHost("fetch", { url, method, headers: Headers.asWritten(headers), body });
  const answer = await new Promise<FetchAnswer>((resolve) => awaited.set(id, resolve));
  if ("error" in answer) throw Object.assign(failure, { message: answer.error });
  return Object.assign(new Response(answer.response.body, answer.response), { url });
}

export function deliver(answersJson: string): void {
  for (const answer of JSON.parse(answersJson) as FetchAnswer[]) {
    awaited.get(answer.id)?.(answer);
    awaited.delete(answer.id);
  }
}

function encodeBody(body: unknown, headers: Headers): string | null {
  if (body === null) return null;
  const isForm = body instanceof URLSearchParams;
  if (typeof body === "object" && !isForm) {
    throw new TypeError("fetch: the body must be a string or URLSearchParams; for JSON, use JSON.stringify");
  }
  if (!headers.has("content-type")) {
    headers.set(
      "Content-Type",
      `${isForm ? "application/x-www-form-urlencoded" : "text/plain"};charset=UTF-8`,
    );
  }
  return toText(body);
}
