import type { Step, Store } from "@patchbay/definitions";
import { setMember, type JsonObject, type JsonValue } from "@patchbay/json";
import type { Token } from "@patchbay/templating";
import type { RunState } from "./run-state.ts";
import type { Carried } from "./secrets/run-secrets.ts";

export interface StoreWrite {
  store: Store;
  key: string;
  value: JsonValue;
  /** It only stands in for a value that was not found. */
  isDefault?: boolean;
  /** A token that had no value when this was made of it. */
  gap?: Token | undefined;
  /** The secrets inside the value. `tooldata` keeps them, so that a later request can use it. */
  carried: Carried[];
}

/** Makes all of one operation's writes, or none. */
export function writeStores(run: RunState, step: Step, writes: StoreWrite[]): void {
  const { runSecrets } = run;
  const published: Partial<Record<Store, JsonObject>> = {};
  let userdata: JsonObject | undefined;
  for (const { store, key, value } of writes) {
    setMember((published[store] ??= {}), key, runSecrets.redactor.value(value));
    if (store === "userdata") setMember((userdata ??= {}), key, runSecrets.redactorFor("data").value(value));
  }
  // The bag goes first, as only it can refuse.
  if (userdata)
    run.host.bag.write(
      userdata,
      writes.flatMap(({ store, key, isDefault }) => (isDefault && store === "userdata" ? key : [])),
    );
  for (const { store, key, value, gap, carried } of writes) {
    if (store !== "tooldata") continue;
    setMember(run.tooldata, key, value);
    run.noteGap(key, gap);
    runSecrets.noteInTooldata(key, carried);
  }
  step.published = published;
}
