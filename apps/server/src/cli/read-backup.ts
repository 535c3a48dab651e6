import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { BackupError, type BackupEntry } from "@patchbay/persistence";

/** A backup is gzipped lines of JSON. */
export async function* readBackup(file: string): AsyncGenerator<BackupEntry> {
  const input = pipeline(createReadStream(file), createGunzip(), () => {});
  try {
    for await (const line of createInterface({ input })) yield JSON.parse(line) as BackupEntry;
  } catch (error) {
    // A parser's message would quote the data.
    throw new BackupError(
      `${file} cannot be read as a backup: ${error instanceof SyntaxError ? "it is damaged" : (error as Error).message}.`,
    );
  }
}
