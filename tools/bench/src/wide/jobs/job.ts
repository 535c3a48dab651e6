import { ok } from "node:assert/strict";
import type { ServerProcess } from "@patchbay/testing/server-process";
import type { OnEnd } from "../../harness/benchmark.ts";
import type { OpenConsole } from "../open-console.ts";

export interface Setting {
  server: ServerProcess;
  browser: OpenConsole;
  /** Of the size that the job's name gives. */
  share: number;
  onEnd: OnEnd;
}

/** What to time, by name. Each throws at a wrong answer. */
export type Ways = Record<string, () => Promise<unknown>>;

export type Jobs = Record<string, (setting: Setting) => Promise<Ways>>;

export function times<Item>(length: number, make: (index: number) => Item): Item[] {
  return Array.from({ length }, (_, index) => make(index));
}

export function expectText(answer: unknown, expected: string): void {
  const text = JSON.stringify(answer);
  ok(text.includes(expected), `Expected ${expected} in ${text.slice(0, 500)}`);
}
