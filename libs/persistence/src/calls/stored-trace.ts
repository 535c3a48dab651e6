import type { Trace } from "@patchbay/definitions";

/** Leaves out the call's userdata, which may be far larger than the run. What the run wrote to it is in its steps. */
export function serializeTrace(trace: Trace): string {
  return JSON.stringify({ ...trace, userdata: {} });
}

/** A stored run's `userdata` is the keys that it wrote, or all of them if an earlier release stored those. */
export function parseTrace(text: string): Trace {
  const trace = JSON.parse(text) as Trace;
  const written = trace.steps.flatMap(({ published }) => Object.entries(published.userdata ?? {}));
  return { ...trace, userdata: { ...Object.fromEntries(written), ...trace.userdata } };
}
