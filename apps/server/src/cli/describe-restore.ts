import type { Access, Restored } from "@patchbay/persistence";
import { count, paint } from "./paint.ts";

/** Tells the operator who can get in now, who no longer can, and what was stopped. */
export function describeRestore({ rows, withdrawn, kept, held }: Restored): string {
  const paragraphs = [
    `Restored ${rows} rows. Start the server with the master key that the backup was made under.`,
    withdrawn.length > 0 &&
      `These no longer work, since any of them may have been revoked after the backup was made:${list(withdrawn)}\n` +
        "'npx --no -- patchbay keys create' makes a key, and 'npx --no -- patchbay owner recover <email>' lets a person set a password.\n" +
        "To keep them all, restore into another empty database with --keep-access, or with --move if no server has run since.",
    kept.length > 0 &&
      `These work, even if they were revoked or changed after the backup was made:${list(kept)}`,
    held.calls > 0 &&
      `${count(held.calls, "open call")} will end when the server starts, writing contact records and running no hook.`,
    held.batches > 0 && "Unfinished batches are paused: they do not know who was called since.",
  ];
  return paint(undefined, paragraphs.filter(Boolean).join("\n\n"));
}

function list(ways: Access[]): string {
  return ways.map(({ kind, description }) => `\n  ${kind.padEnd(10)}  ${description}`).join("");
}
