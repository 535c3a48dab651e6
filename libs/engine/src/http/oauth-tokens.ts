import { LRUCache } from "lru-cache";

export interface OAuthToken {
  value: string;
  /** In milliseconds since the epoch. */
  renewAt: number;
}

/** One workspace's access tokens. Runs that need the same one at the same time share one request. */
export class OAuthTokens {
  readonly #entries = new LRUCache<string, { fetching: Promise<OAuthToken>; token?: OAuthToken }>({
    max: 100,
  });

  /** `rejected` is a token that the API has just turned down. */
  async get(credentials: string, fetchToken: () => Promise<OAuthToken>, rejected?: string): Promise<string> {
    let entry = this.#entries.get(credentials);
    if (!entry || (entry.token && (entry.token.renewAt <= Date.now() || entry.token.value === rejected))) {
      entry = { fetching: fetchToken() };
      this.#entries.set(credentials, entry);
    }
    try {
      entry.token = await entry.fetching;
      return entry.token.value;
    } catch (error) {
      if (this.#entries.peek(credentials) === entry) this.#entries.delete(credentials);
      throw error;
    }
  }
}
