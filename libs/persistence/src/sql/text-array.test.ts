import { createTestDatabase } from "@patchbay/testing/test-database";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { openDatabase } from "../open-database.ts";
import { textArray } from "./text-array.ts";

test("the database reads back the texts that were encoded", async () => {
  const { location, remove } = await createTestDatabase();
  const database = await openDatabase(location);
  onTestFinished(() => database.close().then(remove));
  const text = fc.oneof(fc.string({ unit: "grapheme" }), fc.json(), fc.constantFrom("", "NULL", null));

  await fc.assert(
    fc.asyncProperty(fc.array(text), async (texts) => {
      expect(await database.query("SELECT $1::text[] AS texts", [textArray(texts)])).toEqual([{ texts }]);
    }),
    { seed: 1, examples: [[[]]] },
  );
});
