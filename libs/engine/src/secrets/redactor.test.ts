import { encodeHTML } from "entities";
import fc from "fast-check";
import { expect, test } from "vitest";
import { MaskSet } from "./mask-set.ts";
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
    encodeHTML,
    (text) => Array.from(text, (character: string) => `&#${character.codePointAt(0)};`).join(""),
    (text) => text.replace(/\W/gu, (character) => `&#X${character.codePointAt(0).toString(16)};`),
    (text) => JSON.stringify(encodeHTML(encodeURIComponent(text))),
    (text) => encodeURIComponent(text).replace(/%../g, (escape) => escape.toLowerCase()),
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
    { seed: 3, numRuns: 3000 },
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

const redactorOf = (value, use) => new Redactor([MaskSet.ofSecrets([{ name: "K", value }])], use);

test.each([
  ["Bearer sk_live_12345", "sk_live_12345"],
  ["token  abcdefghij\n", "abcdefghij"],
  ['Token token="u+abc123def"', "u+abc123def"],
  ["SSWS 00abc123def", "00abc123def"],
  ["\u200b sk_live_12345\r\n", "sk_live_12345"],
  [`Basic ${base64("ana:open-sesame")}`, base64("ana:open-sesame")],
  [`Basic ${base64("ana:open-sesame")}`, "open-sesame"],
  [`Basic ${base64("sk_live_12345:")}`, "sk_live_12345"],
  ["a3f9c2d4e5b60718", "A3F9C2D4E5B60718"],
  ["https://Hooks.Example/T0/aB", "https://hooks.example/T0/aB"],
  ["clé/secrète+1", "cl&eacute;&sol;secr&#xE8;te&#43;1"],
])("the secret %j is masked as %j, and no more", (value, echo) => {
  expect(redactorOf(value, "data").text(`a&amp;%20 (${echo}) &lt;b`)).toBe("a&amp;%20 ([redacted:K]) &lt;b");
});

test.each([
  ["4x7q", "data", "Sent 4x7q.", "Sent [redacted:K]."],
  ["4x7q", "data", "k%3D4x7q&amp;", "k%3D[redacted:K]&amp;"],
  ["918273", "data", 918273, "[redacted:K]"],
  ["4821", "data", "4821", "[redacted:K]"],
  ["main", "data", "Bearer main", "Bearer [redacted:K]"],
  ["ab", "data", { "x-api-key": "ab" }, { "x-api-key": "[redacted:K]" }],
  ["main", "shown", { main: "main" }, { main: "[redacted:K]" }],
  ["hunter", "failure", "No user has hunter.", "No user has [redacted:K]."],
  ["ab", "request", "/xaby", "/x[redacted:K]y"],
])("the short secret %j is masked in %s: %j", (value, use, given, masked) => {
  expect(redactorOf(value, use).value(given)).toEqual(masked);
});

test.each([
  ["acmestore", "failure", "ana@AcmeStore.example"],
  ["Acme Industries", "failure", "Other Industries"],
  ["4x7q", "failure", "a4x7q 4x7qé"],
  ["1", "failure", { count: 1, text: "1 item" }],
  ["main", "shown", "Use the main door."],
  ["2024-01", "shown", "2024-01-15"],
  ["4821", "shown", "4821 High Street"],
  ["admin", "data", { role: "admin" }],
])("the secret %j leaves %s alone: %j", (value, use, given) => {
  expect(redactorOf(value, use).value(given)).toBe(given);
});

test("a text that nearly matches all along is given up on, and masked", () => {
  expect(redactorOf(`${"a".repeat(200_000)}b`, "shown").text("a".repeat(400_000))).toMatch(
    /^a*\[redacted\]$/,
  );
});
