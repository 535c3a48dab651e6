import { existsSync } from "node:fs";
import { join } from "node:path";
import { isSame, mapReferences, type Definition } from "../definition.ts";
import type { LocalDefinition } from "../files/load-definitions.ts";
import { formatOf } from "../files/read-sources.ts";
import { PAGE, resourcesOf, toDefinition, type Remote, type Workspace } from "./read-workspace.ts";

export interface FileChange {
  file: string;
  format: "json" | "yaml";
  before: Definition | undefined;
  after: Definition;
  /** Why the file stays as it is. */
  refusal?: string;
}

export interface PullOptions {
  folder: string;
  /** For new files. */
  format: FileChange["format"];
  force?: boolean;
}

export async function planPull(
  locals: Map<string, LocalDefinition>,
  workspace: Workspace,
  options: PullOptions,
): Promise<FileChange[]> {
  const changes: FileChange[] = [];
  const taken = new Set<string>();
  const definitionsPerFile = new Map<string, number>();
  for (const { source } of locals.values())
    definitionsPerFile.set(source.file, (definitionsPerFile.get(source.file) ?? 0) + 1);

  for (const [label, remote] of [...workspace.remotes].sort(([left], [right]) => (left < right ? -1 : 1))) {
    const after = remote.definition;
    const local = locals.get(label);
    if (!local) {
      changes.push({
        file: chooseFile(after, options, taken),
        format: options.format,
        before: undefined,
        after,
      });
      continue;
    }
    const before = mapReferences(local, (_, id) => workspace.names.get(id));
    if (isSame(before, after)) continue;

    const { file, keepsBecause } = local.source;
    const format = formatOf(file);
    let refusal: string | undefined;
    if (format === "script" || definitionsPerFile.get(file) !== 1)
      refusal = `${keepsBecause}. Make this change yourself`;
    else if (!options.force) {
      const reason =
        keepsBecause ??
        ((await wasPublished(before, remote, workspace)) ? undefined : "it has edits that were never pushed");
      refusal = reason && `${reason}. --force overwrites it`;
    }
    changes.push({ file, format: format === "json" ? "json" : "yaml", before, after, refusal });
  }
  return changes;
}

/** If so, the server keeps what the file says, and overwriting it loses nothing. */
async function wasPublished(
  definition: Definition,
  { resource }: Remote,
  workspace: Workspace,
): Promise<boolean> {
  const resources = resourcesOf(workspace, definition.kind);
  for await (const { version } of resources.listVersions(resource.id, PAGE)) {
    const published = await resources.getVersion(resource.id, version);
    if (isSame(definition, toDefinition(definition.kind, published.definition, workspace.names))) return true;
  }
  return false;
}

/** A name is free text, and some file systems do not tell letter cases apart. */
export function fileStem(name: string, fallback: string): string {
  const words = name.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [fallback];
  return Array.from(words.join("-"))
    .slice(0, 60)
    .join("")
    .replace(/^(package|tsconfig)/, "_$1");
}

function chooseFile({ kind, body }: Definition, { folder, format }: PullOptions, taken: Set<string>): string {
  const stem = fileStem(body.name, kind);
  for (let count = 1; ; count++) {
    const file = join(folder, `${kind}s`, `${stem}${count > 1 ? `-${count}` : ""}.${format}`);
    if (taken.has(file) || existsSync(file)) continue;
    taken.add(file);
    return file;
  }
}
