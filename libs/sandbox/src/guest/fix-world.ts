import { crypto } from "./crypto.ts";

/** Stops the clock and seeds every source of chance, so that a script gives the same result each time. */
export function fixWorld(json: string): void {
  const { now, seed } = JSON.parse(json) as { now: number; seed: string };
  Date.now = () => now;
  globalThis.Date = new Proxy(Date, {
    construct: (target, values, newTarget) =>
      Reflect.construct(target, values.length === 0 ? [now] : values, newTarget) as object,
    apply: (Target) => new Target(now).toString(),
  });

  let state = 0;
  for (let index = 0; index < seed.length; index++) state = Math.imul(state, 31) + seed.charCodeAt(index);
  // A linear congruential generator, whose high bits are the good ones.
  const nextByte = (): number => (state = Math.imul(state, 1_664_525) + 1_013_904_223) >>> 24;
  crypto.getRandomValues = (view) => {
    new Uint8Array(view.buffer, view.byteOffset, view.byteLength).set(
      Array.from({ length: view.byteLength }, nextByte),
    );
    return view;
  };
  crypto.randomUUID = () =>
    "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () => (nextByte() >> 4).toString(16));
}
