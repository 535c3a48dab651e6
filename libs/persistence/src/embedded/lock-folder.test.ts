import { mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { DataFolderLockedError, lockFolder } from "./lock-folder.ts";

function createFolder(name: string) {
  const parent = mkdtempSync(join(tmpdir(), "patchbay-lock-"));
  onTestFinished(() => rmSync(parent, { recursive: true }));
  mkdirSync(join(parent, name));
  return join(parent, name);
}

test.each([10, 200])("a folder with a name of %i characters has one holder at a time", async (length) => {
  const folder = createFolder("x".repeat(length));
  const unlock = await lockFolder(folder);
  await expect(lockFolder(folder)).rejects.toThrow(DataFolderLockedError);
  await unlock();

  const unlockAgain = await lockFolder(folder);
  await unlockAgain();
  expect(readdirSync(folder)).toEqual([]);
});

test("of contenders that arrive together, one wins", async () => {
  const folder = createFolder("data");
  const results = await Promise.allSettled([lockFolder(folder), lockFolder(folder), lockFolder(folder)]);
  const winners = results.filter((result) => result.status === "fulfilled");
  expect(winners).toHaveLength(1);
  await winners[0].value();
});
