import { callHost, toText } from "./call-host.ts";
import { PairList, toPairs, type Pair, type PairsInit } from "./pair-list.ts";

export class URLSearchParams extends PairList {
  #pairs: Pair[];
  #onChange: (() => void) | undefined;

  constructor(init: PairsInit | string | null = null) {
    super();
    this.#pairs = typeof init === "object" ? toPairs(init ?? []) : callHost("parseQuery", toText(init));
  }

  /** Makes `params` the live view of a URL's query, which now reads `search`. */
  static attach(params: URLSearchParams, search: string, onChange: () => void): void {
    params.#pairs = search === "" ? [] : callHost("parseQuery", search);
    params.#onChange = onChange;
  }

  get size(): number {
    return this.#pairs.length;
  }

  get(name: unknown): string | null {
    return this.getAll(name)[0] ?? null;
  }

  sort(): void {
    this.write(this.#pairs.sort(([left], [right]) => Number(left > right) - Number(left < right)));
  }

  override toString(): string {
    return callHost("formatQuery", this.#pairs);
  }

  protected read(): Pair[] {
    return this.#pairs;
  }

  protected write(pairs: Pair[]): void {
    this.#pairs = pairs;
    this.#onChange?.();
  }

  protected isSameName(left: string, right: string): boolean {
    return left === right;
  }
}
