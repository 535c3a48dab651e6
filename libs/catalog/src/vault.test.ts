import { randomBytes } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Vault } from "./vault.ts";

const vault = new Vault(randomBytes(32));

test("opens what it sealed", () => {
  const text = fc.string({ unit: "binary" });
  fc.assert(
    fc.property(text, text, (value, context) => vault.open(vault.seal(value, context), context) === value),
    { seed: 1 },
  );
});

test("never seals alike twice", () => {
  expect(vault.seal("value", "here")).not.toBe(vault.seal("value", "here"));
});

test("opens nothing under another key, in another place, or changed", () => {
  const sealed = vault.seal("value", "here");
  const changed = `${sealed.slice(0, 20)}${sealed[20] === "A" ? "B" : "A"}${sealed.slice(21)}`;
  expect(() => new Vault(randomBytes(32)).open(sealed, "here")).toThrow();
  expect(() => vault.open(sealed, "there")).toThrow();
  expect(() => vault.open(changed, "here")).toThrow();
});
