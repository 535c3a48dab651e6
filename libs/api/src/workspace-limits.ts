import { PatchbayError } from "@patchbay/definitions";

export interface LimitSettings {
  requestsPerSecond: number;
  requestsAtOnce: number;
}

export const DEFAULT_LIMITS: LimitSettings = { requestsPerSecond: 10_000, requestsAtOnce: 2000 };

/** By then a bucket is full again. */
export const RETRY_AFTER_SECONDS = "1";

/** Keeps one workspace from taking all of this server. A refused request has done nothing, so it can be sent again. */
export class WorkspaceLimits {
  readonly #settings: LimitSettings;
  readonly #usage = new Map<string, { tokens: number; filledAt: number; underWay: number }>();

  constructor(settings: LimitSettings = DEFAULT_LIMITS) {
    this.#settings = settings;
  }

  async run<Result>(workspaceId: string, work: () => Promise<Result>): Promise<Result> {
    const { requestsPerSecond, requestsAtOnce } = this.#settings;
    const now = performance.now();
    let usage = this.#usage.get(workspaceId);
    if (!usage)
      this.#usage.set(workspaceId, (usage = { tokens: requestsPerSecond, filledAt: now, underWay: 0 }));
    usage.tokens = Math.min(
      requestsPerSecond,
      usage.tokens + ((now - usage.filledAt) * requestsPerSecond) / 1000,
    );
    usage.filledAt = now;
    if (usage.tokens < 1) throw tooMany(`${requestsPerSecond} requests a second`);
    if (usage.underWay >= requestsAtOnce) throw tooMany(`${requestsAtOnce} requests at once`);
    usage.tokens--;
    usage.underWay++;
    try {
      return await work();
    } finally {
      usage.underWay--;
    }
  }
}

function tooMany(limit: string): PatchbayError {
  return new PatchbayError(
    "TOO_MANY_REQUESTS",
    `The workspace is at its limit of ${limit}. Nothing was done; try again shortly.`,
  );
}
