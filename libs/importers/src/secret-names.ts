import { freeName, type WantedSecret } from "./imported-tool.ts";

export interface PlacedSecret {
  name: string;
  exists: boolean;
  /** A secret for the same host, which may or may not be of the same account. */
  similar?: string | undefined;
}

interface Workspace {
  secrets: { name: string; allowedHosts: string[] }[];
  /** Names that drafts use. One that is still to be created is meant for the account of that draft. */
  namesInUse: Iterable<string>;
  /** The one of these secrets that holds the value, if the person may be told. */
  findHolder(names: string[], value: string): Promise<string | undefined>;
}

/** Names the secrets of one import. Only an equal value shows that an existing secret is of the same account. */
export class SecretNames {
  readonly #workspace: Workspace;
  readonly #taken: Set<string>;
  readonly #placed = new Map<string, PlacedSecret>();

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    this.#taken = new Set([...workspace.secrets.map(({ name }) => name), ...workspace.namesInUse]);
  }

  /** The operations of one document share a secret where they share a host and a security scheme. */
  async place(wanted: WantedSecret): Promise<PlacedSecret> {
    const key = JSON.stringify([wanted.name, wanted.host, wanted.scheme]);
    const placed = this.#placed.get(key) ?? (await this.#placeNew(wanted));
    this.#placed.set(key, placed);
    return placed;
  }

  async #placeNew({ name: wanted, host, value }: WantedSecret): Promise<PlacedSecret> {
    const similar = this.#workspace.secrets
      .filter(({ name, allowedHosts }) => name.startsWith(wanted) && allowedHosts.includes(host))
      .map(({ name }) => name);
    const holder = value === undefined ? undefined : await this.#workspace.findHolder(similar, value);
    if (holder) return { name: holder, exists: true };
    const name = freeName(wanted, (one) => this.#taken.has(one));
    this.#taken.add(name);
    return { name, exists: false, similar: value === undefined ? similar.sort()[0] : undefined };
  }
}
