import { toText } from "./call-host.ts";

export type Pair = [name: string, value: string];
export type PairsInit = Iterable<unknown[]> | Record<string, unknown>;

export function toPairs(init: PairsInit): Pair[] {
  const entries = Symbol.iterator in init ? [...init] : Object.entries(init);
  return entries.map(([name, value]) => [toText(name), toText(value)]);
}

/** What `Headers` and `URLSearchParams` have in common: an ordered list in which names may repeat. */
export abstract class PairList {
  protected abstract read(): Pair[];
  protected abstract write(pairs: Pair[]): void;
  protected abstract isSameName(left: string, right: string): boolean;

  append(name: unknown, value: unknown): void {
    const pairs = this.read();
    pairs.push([toText(name), toText(value)]);
    this.write(pairs);
  }

  set(name: unknown, value: unknown): void {
    const first = this.read().findIndex(([other]) => this.isSameName(other, toText(name)));
    const others = this.read().filter(([other]) => !this.isSameName(other, toText(name)));
    others.splice(first === -1 ? others.length : first, 0, [toText(name), toText(value)]);
    this.write(others);
  }

  delete(name: unknown, value?: unknown): void {
    this.write(this.read().filter((pair) => !this.#matches(pair, name, value)));
  }

  has(name: unknown, value?: unknown): boolean {
    return this.read().some((pair) => this.#matches(pair, name, value));
  }

  getAll(name: unknown): string[] {
    return this.read().flatMap((pair) => (this.#matches(pair, name) ? [pair[1]] : []));
  }

  *entries(): Generator<Pair> {
    for (const [name, value] of this.read()) yield [name, value];
  }

  *keys(): Generator<string> {
    for (const [name] of this) yield name;
  }

  *values(): Generator<string> {
    for (const [, value] of this) yield value;
  }

  forEach(visit: (value: string, name: string, list: this) => void): void {
    for (const [name, value] of this) visit(value, name, this);
  }

  [Symbol.iterator](): Generator<Pair> {
    return this.entries();
  }

  #matches(pair: Pair, name: unknown, value?: unknown): boolean {
    return this.isSameName(pair[0], toText(name)) && (value === undefined || pair[1] === toText(value));
  }
}
