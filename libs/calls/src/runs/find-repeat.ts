import { hash } from "node:crypto";
import type { Trace } from "@patchbay/definitions";
import { userdataReadBy, type Plan } from "@patchbay/engine";
import { canonicalJson, type JsonValue } from "@patchbay/json";
import { claimOnce } from "@patchbay/persistence";
import type { CallsContext } from "../calls-context.ts";
import type { LiveCall } from "../live-call.ts";
import { awaitRun } from "./stored-runs.ts";

/** Digests are stored, so each use must keep its encoding. */
export function digestOf(value: JsonValue, encoding: "base64" | "base64url" = "base64"): string {
  return hash("sha256", canonicalJson(value), encoding);
}

/** For a `once` tool: the earlier run that answers for this one. If there is none, this one answers from now on. */
export async function findRepeat(
  context: CallsContext,
  call: LiveCall,
  run: { id: string; digest: string; plan: Plan },
): Promise<Trace | undefined> {
  const read = Object.entries(userdataReadBy(run.plan, call.bag.values)).filter(
    ([key]) => !run.plan.access.userdataWrites.includes(key),
  );
  const digest = digestOf([run.digest, Object.fromEntries(read)]);
  for (let replacing: string | undefined; ;) {
    const holder = await claimOnce(context.database, { callId: call.id, digest, runId: run.id, replacing });
    if (holder === run.id) return undefined;
    const earlier = await awaitRun(context, call.workspaceId, holder);
    if (earlier.ok || earlier.acted) return earlier;
    replacing = holder;
  }
}
