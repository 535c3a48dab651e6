import { mkdtemp, rm, symlink } from "node:fs/promises";
import { join } from "node:path";

/** The longest socket path on macOS; Linux allows four more bytes. A longer one is cut short without an error. */
const SOCKET_PATH_BYTES = 103;

/** Gives `use` a path to `folder` that is short enough for a Unix socket called `name`. */
export async function withSocketFolder<Result>(
  folder: string,
  name: string,
  use: (shortFolder: string) => Promise<Result>,
): Promise<Result> {
  if (Buffer.byteLength(join(folder, name)) <= SOCKET_PATH_BYTES) return use(folder);
  const alias = await mkdtemp("/tmp/patchbay-");
  try {
    await symlink(folder, join(alias, "data"));
    return await use(join(alias, "data"));
  } finally {
    await rm(alias, { recursive: true });
  }
}
