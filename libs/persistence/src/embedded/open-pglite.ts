import fs from "node:fs";
import { dirname, join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { NodeFS } from "@electric-sql/pglite/nodefs";

const START_PARAMETERS = [
  // `-F` turns fsync off.
  ...PGlite.defaultStartParams.filter((flag) => flag !== "-F"),
  // PGlite's `fdatasync` does nothing.
  "--wal_sync_method=fsync",
  // ANALYZE holds the one connection, so it samples a tenth of the usual rows.
  "--default_statistics_target=10",
  // A quarter of the usual. The system's file cache is behind it, and can give memory back, as WebAssembly cannot.
  "--shared_buffers=32MB",
];

/** Opens the database in `folder`, creating it if need be, such that a commit is on the disk when it returns. */
export async function openPglite(folder: string): Promise<PGlite> {
  if (!fs.existsSync(folder)) await create(folder);
  let complaint: string | undefined;
  const onStderr = (line: string) => {
    if (/\b(FATAL|PANIC):/.test(line)) complaint ??= line;
    return false;
  };
  try {
    return await PGlite.create({ fs: new DurableFS(folder), startParams: START_PARAMETERS, onStderr });
  } catch (error) {
    // PGlite's own error does not say what went wrong.
    throw complaint ? new Error(complaint, { cause: error }) : error;
  }
}

/** Builds it beside its place and then renames it, so that an interrupted creation leaves no half of a database. */
async function create(folder: string): Promise<void> {
  const draft = `${folder}.creating`;
  fs.rmSync(draft, { recursive: true, force: true });
  await (await PGlite.create(draft)).close();
  for (const entry of fs.readdirSync(draft, { recursive: true, encoding: "utf8" }))
    syncPath(join(draft, entry));
  syncPath(draft);
  fs.renameSync(draft, folder);
  syncPath(dirname(folder));
}

function syncPath(path: string): void {
  const isFolder = fs.statSync(path).isDirectory();
  // Windows cannot sync a folder, and syncs a file only if it is open for writing.
  if (isFolder && process.platform === "win32") return;
  const descriptor = fs.openSync(path, isFolder ? "r" : "r+");
  try {
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

interface EmscriptenNodeFS {
  realPath(node: unknown): string;
  tryFSOperation(operation: () => void): void;
  stream_ops: { fsync?(stream: { nfd?: number; node: unknown }): number };
}

/** Emscripten's file system for Node has no `fsync`, and reports success for one. */
class DurableFS extends NodeFS {
  override async init(...parameters: Parameters<NodeFS["init"]>): ReturnType<NodeFS["init"]> {
    const result = await super.init(...parameters);
    result.emscriptenOpts.preRun?.push((module) => {
      const files = (module as unknown as { NODEFS: EmscriptenNodeFS }).NODEFS;
      files.stream_ops.fsync = ({ nfd, node }) => {
        files.tryFSOperation(() => (nfd === undefined ? syncPath(files.realPath(node)) : fs.fsyncSync(nfd)));
        return 0;
      };
    });
    return result;
  }
}
