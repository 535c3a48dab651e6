import { createNetworkGuard, type NetworkGuard, type NetworkGuardOptions } from "@patchbay/network-guard";

/** The network guard of each workspace. All share one, unless a workspace was granted its own. */
export class WorkspaceGuards {
  readonly #allow: string | undefined;
  readonly #shared: NetworkGuard;
  readonly #own = new Map<string, NetworkGuard>();

  /** `allow` has the addresses that the operator opened. */
  constructor(allow: string | undefined) {
    this.#allow = allow;
    this.#shared = createNetworkGuard({ allow });
  }

  readonly guardFor = (workspaceId: string): NetworkGuard => this.#own.get(workspaceId) ?? this.#shared;

  /** Gives one workspace host names that lead where no other may go. */
  grant(workspaceId: string, options: Omit<NetworkGuardOptions, "allow">): void {
    this.#own.set(workspaceId, createNetworkGuard({ ...options, allow: this.#allow }));
  }

  async close(): Promise<void> {
    await Promise.all([this.#shared, ...this.#own.values()].map((guard) => guard.close()));
  }
}
