import { URL_PARTS, type UrlParts } from "../url-parts.ts";
import { callHost, toText } from "./call-host.ts";
import { URLSearchParams } from "./url-search-params.ts";

/** The host parses; this holds the result. */
export class URL {
  readonly searchParams = new URLSearchParams();
  #parts: UrlParts;
  #queryChanged = false;

  static {
    for (const part of URL_PARTS) {
      Object.defineProperty(this.prototype, part, {
        get(this: URL) {
          return this.#current()[part];
        },
        set(this: URL, value: unknown) {
          this.#parts = callHost("changeUrl", this.#current().href, part, toText(value));
          this.#attachQuery();
        },
      });
    }
  }

  constructor(url: unknown, base?: unknown) {
    this.#parts = callHost("parseUrl", toText(url), base === undefined ? null : toText(base));
    this.#attachQuery();
  }

  static parse(url: unknown, base?: unknown): URL | null {
    try {
      return new URL(url, base);
    } catch {
      return null;
    }
  }

  static canParse(url: unknown, base?: unknown): boolean {
    return URL.parse(url, base) !== null;
  }

  get origin(): string {
    return this.#parts.origin;
  }

  toString(): string {
    return this.#current().href;
  }

  toJSON(): string {
    return this.toString();
  }

  #attachQuery(): void {
    URLSearchParams.attach(this.searchParams, this.#parts.search, () => (this.#queryChanged = true));
  }

  #current(): UrlParts {
    if (this.#queryChanged)
      this.#parts = callHost("changeUrl", this.#parts.href, "search", this.searchParams.toString());
    this.#queryChanged = false;
    return this.#parts;
  }
}
