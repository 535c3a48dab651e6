import { findTokens, type Root, type ValuePath } from "@patchbay/templating";
import { readScript, type ScriptReads } from "../script/read-script.ts";
import { publishedKey, type Store } from "./operation-fields.ts";
import { hasResult, isTemplated } from "./operation-traits.ts";
import type { Operation, OperationOf } from "./operation.ts";
import { walkOperations } from "./walk-operations.ts";

export interface Read {
  root: Root;
  key: string;
  /** Inside the operation's `config`. */
  path: ValuePath;
  /** Whether the author said what to do without the value: `?` or `??`. */
  mayBeMissing: boolean;
}

const scripts = new WeakMap<object, ScriptReads>();

/** Read once for each script, however many checks ask. */
export function scriptReadsOf({ config }: OperationOf<"code">): ScriptReads {
  let reads = scripts.get(config);
  if (!reads) scripts.set(config, (reads = readScript(config.source_ts)));
  return reads;
}

/** What one operation reads, its branches aside. Of `code`, only the secrets are listed. */
export function readsOf(operation: Operation): Read[] {
  if (operation.kind === "code") {
    return Array.from(scriptReadsOf(operation).secrets, ([key, mayBeMissing]) => ({
      root: "secrets",
      key,
      path: ["source_ts"],
      mayBeMissing,
    }));
  }
  const templated = Object.entries(operation.config).filter(([field]) => isTemplated(operation, field));
  return Array.from(findTokens(Object.fromEntries(templated)), ({ token, path }) => ({
    root: token.root,
    key: token.key,
    path,
    mayBeMissing: token.optional || token.fallback !== undefined,
  }));
}

export function writesOf(operation: Operation): { store: Store; key: string }[] {
  if (operation.kind === "set_variable") return [operation.config];
  if (!hasResult(operation)) return [];
  return operation.publish_fields.map((field) => ({ store: field.store, key: publishedKey(field) }));
}

export interface TreeAccess {
  secrets: string[];
  userdataReads: string[];
  userdataWrites: string[];
  /** A script takes the bag as a whole, so it may read any key. */
  readsAllUserdata: boolean;
}

/** What a whole tree reads and writes outside its own run. */
export function accessOf(operations: Operation[]): TreeAccess {
  const [secrets, reads, writes] = [new Set<string>(), new Set<string>(), new Set<string>()];
  let readsAllUserdata = false;
  for (const { operation } of walkOperations(operations)) {
    for (const { root, key } of readsOf(operation)) {
      if (root === "secrets") secrets.add(key);
      if (root === "userdata") reads.add(key);
    }
    for (const { store, key } of writesOf(operation)) if (store === "userdata") writes.add(key);
    if (operation.kind !== "code") continue;
    const script = scriptReadsOf(operation);
    for (const key of script.userdata) reads.add(key);
    readsAllUserdata ||= script.readsAllUserdata;
  }
  return { secrets: [...secrets], userdataReads: [...reads], userdataWrites: [...writes], readsAllUserdata };
}
