import { PairList, toPairs, type Pair, type PairsInit } from "./pair-list.ts";

export class Headers extends PairList {
  #pairs: Pair[];

  constructor(init?: PairsInit | null) {
    super();
    this.#pairs = init instanceof Headers ? [...init.#pairs] : toPairs(init ?? []);
  }

  /** In the letter case that the script wrote, which is how they are sent. */
  static asWritten(headers: Headers): Pair[] {
    return headers.#pairs;
  }

  get(name: unknown): string | null {
    return this.has(name) ? this.getAll(name).join(", ") : null;
  }

  override *entries(): Generator<Pair> {
    const names = new Set(this.#pairs.map(([name]) => name.toLowerCase()));
    for (const name of [...names].sort()) yield [name, this.getAll(name).join(", ")];
  }

  protected read(): Pair[] {
    return this.#pairs;
  }

  protected write(pairs: Pair[]): void {
    this.#pairs = pairs;
  }

  protected isSameName(left: string, right: string): boolean {
    return left.toLowerCase() === right.toLowerCase();
  }
}
