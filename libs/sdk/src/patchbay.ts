import type { ClientOptions } from "./client-options.ts";
import { UnauthorizedError } from "./errors.ts";
import { endpoints } from "./generated/endpoints.ts";
import type { Resources } from "./generated/types.ts";
import { bindEndpoints } from "./http/bind-endpoints.ts";
import { Transport } from "./http/transport.ts";

/** Tells the compiler of the resources, which the constructor adds from the generated table. */
const WithResources = class {} as new () => Resources;

/** The API of one workspace. Resources and methods are named as in the API reference. */
export class Patchbay extends WithResources {
  readonly url: string;

  constructor(options: ClientOptions = {}) {
    super();
    const url = options.url ?? readVariable("PATCHBAY_URL") ?? "http://127.0.0.1:4400";
    if (!/^https?:\/\/[^/]/i.test(url))
      throw new TypeError(`The URL of Patchbay must start with http:// or https://, but is '${url}'.`);
    const apiKey = (options.apiKey ?? readVariable("PATCHBAY_API_KEY"))?.trim();
    // Checked here, because `fetch` would quote a malformed key in its error.
    if (!apiKey || !/^[!-~]+$/.test(apiKey)) {
      const problem = apiKey
        ? "The API key has a space or a character that no key has."
        : "There is no API key.";
      throw new UnauthorizedError(`${problem} Set PATCHBAY_API_KEY, or pass apiKey.`, {
        code: "UNAUTHORIZED",
      });
    }
    this.url = url.replace(/\/+$/, "");
    const transport = new Transport({
      url: this.url,
      apiKey,
      fetch: options.fetch ?? ((address, init) => fetch(address, init)),
      maxRetries: options.maxRetries ?? 2,
      // Longer than the longest run.
      timeout: options.timeout ?? 180_000,
    });
    Object.assign(this, bindEndpoints(endpoints, transport));
  }
}

/** Browsers and some edge runtimes have no `process`. */
function readVariable(name: string): string | undefined {
  const { process } = globalThis as { process?: { env?: Record<string, string | undefined> } };
  return process?.env?.[name]?.trim() || undefined;
}
