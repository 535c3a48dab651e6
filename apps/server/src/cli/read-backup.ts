import { createReadStream } from "node:fs";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { BackupError, type BackupEntry } from "@patchbay/persistence";

/** A backup is gzipped lines of JSON. */
export async function* readBackup(file: string): AsyncGenerator<BackupEntry> {
  const input = pipeline(createReadStream(file), createGunzip({ chunkSize: 256 * 1024 }), () => {});
  try {
    for await (const line of readLines(input)) yield JSON.parse(line) as BackupEntry;
  } catch (error) {
    // A parser's message would quote the data.
    throw new BackupError(
      `${file} cannot be read as a backup: ${error instanceof SyntaxError ? "it is damaged" : (error as Error).message}.`,
    );
  }
}

/** Not `node:readline`, which reads a thousand lines ahead however long they are. */
async function* readLines(input: Readable): AsyncGenerator<string> {
  let unfinished = "";
  for await (const chunk of input.setEncoding("utf8") as AsyncIterable<string>) {
    const lines = chunk.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    yield* lines;
  }
  if (unfinished !== "") yield unfinished;
}
