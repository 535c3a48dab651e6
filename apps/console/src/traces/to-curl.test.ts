import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { toCurl } from "./to-curl.ts";

/** The arguments that a real shell would hand to curl. */
function argumentsOf(command) {
  const script = `curl() { printf '%s\\0' "$@"; }\n${command}`;
  return execFileSync("sh", ["-c", script], { encoding: "utf8" }).split("\0").slice(0, -1);
}

test("any text reaches curl as it was sent", () => {
  const text = fc.string({ unit: fc.constantFrom(..."'\"\\$`!\n @;é(){}*a".split("")), minLength: 1 });
  const property = fc.property(text, (value) => {
    const url = `https://api.example.com/${value}`;
    expect(argumentsOf(toCurl({ method: "POST", url, headers: { "X-Note": value }, body: value }))).toEqual([
      "--globoff",
      "--compressed",
      "--request",
      "POST",
      "--url",
      url,
      "--header",
      `X-Note: ${value}`,
      "--data-raw",
      value,
    ]);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test("keeps placeholders and empty headers, and leaves encodings to curl", () => {
  const headers = { "X-Key": "[redacted:KEY]", "X-Empty": "", "Accept-Encoding": "br" };
  const command = toCurl({ method: "GET", url: "https://api.example.com", headers, body: null });
  expect(argumentsOf(command).slice(6)).toEqual([
    "--header",
    "X-Key: [redacted:KEY]",
    "--header",
    "X-Empty;",
  ]);
});
