import fc from "fast-check";
import { expect, test } from "vitest";
import { Redactor } from "./redactor.ts";

const base64 = (text, encoding: BufferEncoding = "base64") => Buffer.from(text).toString(encoding);
const secretValues = fc.oneof(
  fc.string({ minLength: 8, maxLength: 60 }),
  fc.string({ unit: "grapheme", minLength: 8, maxLength: 20 }),
);

test("a secret is masked in every encoding that an endpoint might echo", () => {
  const encodings = [
    (text) => text,
    encodeURIComponent,
    encodeURI,
    (text) => encodeURIComponent(encodeURIComponent(text)),
    (text) => new URLSearchParams({ a: text }).toString(),
    (text) => JSON.stringify(text),
    (text) => JSON.stringify(text).replaceAll("/", "\\/"),
    base64,
    (text) => base64(text, "base64url"),
    (text) => encodeURIComponent(base64(text)),
  ];
  fc.assert(
    fc.property(
      secretValues,
      fc.string({ maxLength: 5 }),
      fc.constantFrom(...encodings),
      (value, before, encode) => {
        expect(Redactor.forSecrets([{ name: "K", value }]).text(encode(`${before}${value}!`))).toContain(
          "[redacted:K]",
        );
      },
    ),
    { seed: 3, numRuns: 600 },
  );
});

test("keys and numbers are masked, the longer of two secrets wins, and a clean value is not copied", () => {
  const redactor = Redactor.forSecrets([
    { name: "A", value: "12345678" },
    { name: "B", value: "12345678-tail" },
    { name: "SHORT", value: "abc" },
  ]);
  const clean = { a: ["abc", 1] };
  expect(redactor.value({ first: 1, "12345678": [12345678, "12345678-tail"] })).toEqual({
    first: 1,
    "[redacted:A]": ["[redacted:A]", "[redacted:B]"],
  });
  expect(redactor.value(clean)).toBe(clean);
});

test("a secret of the greatest length is masked", () => {
  const value = "-----BEGIN KEY-----\n".padEnd(8192, "aB3+/dE9fGh\n");
  expect(
    Redactor.forSecrets([{ name: "PEM", value }]).text(`${JSON.stringify(value)} ${base64(value)}`),
  ).toBe('"[redacted:PEM]" [redacted:PEM]');
});
