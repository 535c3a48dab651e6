import type { ClientOptions } from "../client-options.ts";
import { encodeRequest, type ApiRequest } from "./api-request.ts";
import { Attempt } from "./attempt.ts";
import { mayRetry, pause } from "./retry.ts";
import { parseObject, toError, unexpectedAnswer } from "./to-error.ts";

export type TransportOptions = { [Name in keyof ClientOptions]-?: NonNullable<ClientOptions[Name]> };

export interface Answer {
  response: Response;
  attempt: Attempt;
}

/** Sends requests, again if need be. */
export class Transport {
  readonly #options: TransportOptions;

  constructor(options: TransportOptions) {
    this.#options = options;
  }

  /** Gives a `POST` the key that all of its tries share. */
  withKey(request: ApiRequest): ApiRequest {
    if (request.method !== "POST" || request.options.idempotencyKey !== undefined) return request;
    const named = Object.entries(request.options.headers ?? {}).find(([name]) =>
      /^idempotency-key$/i.test(name),
    );
    return { ...request, options: { ...request.options, idempotencyKey: named?.[1] ?? randomKey() } };
  }

  retriesOf({ options }: ApiRequest): number {
    return options.maxRetries ?? this.#options.maxRetries;
  }

  /** `fits` tells the expected answer from other JSON. */
  json<Result>(request: ApiRequest, fits: (answer: object) => boolean = () => true): Promise<Result> {
    return this.send(this.withKey(request), "application/json", async ({ response, attempt }) => {
      const text = await attempt.wait(() => response.text());
      const answer = parseObject(text);
      if (!answer || !fits(answer)) throw unexpectedAnswer(text, { status: response.status });
      return answer as Result;
    });
  }

  /** A failure within `read` is tried again like any other. */
  async send<Result>(
    request: ApiRequest,
    accept: string,
    read: (answer: Answer) => Result | Promise<Result>,
  ): Promise<Result> {
    const { url, apiKey, fetch } = this.#options;
    const { method, options } = request;
    const { signal, idempotencyKey, timeout = this.#options.timeout } = options;
    const { target, body } = encodeRequest(request);
    const headers: Record<string, string> = { accept, authorization: `Bearer ${apiKey}` };
    if (body !== undefined) headers["content-type"] = "application/json";
    for (const [name, value] of Object.entries(options.headers ?? {})) headers[name.toLowerCase()] = value;
    if (idempotencyKey !== undefined) headers["idempotency-key"] = idempotencyKey;

    for (let retries = 0; ; retries++) {
      const attempt = new Attempt({ url, timeout, signal, idempotencyKey });
      let retryAfter: string | null = null;
      try {
        // Following a redirect would turn a POST into a GET, and pass a list off as the created object.
        const response = await attempt.wait(() =>
          fetch(url + target, { method, headers, body, signal: attempt.signal, redirect: "manual" }),
        );
        if (response.ok) return await read({ response, attempt });
        retryAfter = response.headers.get("retry-after");
        const text = await attempt.wait(() => response.text());
        const location = response.headers.get("location");
        throw toError(location ? `It redirects to ${location}` : text, {
          status: response.status,
          idempotencyKey,
        });
      } catch (error) {
        if (!(retries < this.retriesOf(request) && mayRetry(method, error))) throw error;
      }
      await pause(retries, retryAfter, signal);
    }
  }
}

/** A page that is served over plain HTTP has no `crypto.randomUUID`. */
export function randomKey(): string {
  return `sdk-${Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("-")}`;
}
