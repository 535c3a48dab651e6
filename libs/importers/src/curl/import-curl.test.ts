import { parseTemplate } from "@patchbay/templating";
import fc from "fast-check";
import { expect, test } from "vitest";
import { ImportError, literal } from "../imported-tool.ts";
import { importCurl } from "./import-curl.ts";
import { splitCommand } from "./split-command.ts";

const settings = { seed: 7, numRuns: 500 };
const textOf = (characters) => fc.string({ unit: fc.constantFrom(...characters), maxLength: 12 });
const AWKWARD = "ab '\"\\^`$%&|;#{}!\né😀";

const SHELLS = {
  "bash, single quotes": ["curl", " \\\n ", (word) => `'${word.replaceAll("'", "'\\''")}'`],
  "bash, double quotes": ["curl", " \\\r\n ", (word) => `"${word.replace(/["\\$`]/g, "\\$&")}"`],
  "bash, ANSI-C quotes": [
    "curl",
    " ",
    (word) => `$'${word.replace(/['\\]/g, "\\$&").replaceAll("\n", "\\n").replaceAll("!", "\\u0021")}'`,
  ],
  cmd: [
    "curl",
    " ^\r\n ",
    (word) =>
      `^"${word
        .replace(/["\\]/g, "\\$&")
        .replace(/["\\^%&|{}]/g, "^$&")
        .replaceAll("\n", "^\n\n")}^"`,
  ],
  PowerShell: ["curl.exe", " `\n ", (word) => `"${word.replace(/["`$]/g, "`$&").replaceAll("\\", "`\\")}"`],
};

test.each(Object.entries(SHELLS))("words come back from %s", (_, [program, separator, quote]) => {
  const property = fc.property(fc.array(textOf(AWKWARD), { minLength: 1 }), (words) => {
    expect(splitCommand([program, ...words.map(quote)].join(separator)).words).toEqual([program, ...words]);
  });
  fc.assert(property, settings);
});

test("any text gives a tool or a refusal", () => {
  const parts = [..."'\"\\^` \n$@:=".split(""), "-H", "-d", "-u", "-X", "a.example", "{{", "%", "--json"];
  const property = fc.property(textOf(parts), (text) => {
    try {
      importCurl(`curl ${text}`);
    } catch (error) {
      expect(error).toBeInstanceOf(ImportError);
    }
  });
  fc.assert(property, settings);
});

test("no text becomes a token", () => {
  const property = fc.property(textOf(["{", "}", "\\", "{{args.a}}"]), (text) => {
    expect(parseTemplate(literal(text))).toEqual(text === "" ? [] : [text]);
  });
  fc.assert(property, settings);
});

test.each([
  [
    "curl -sSLXPUT a.example/x -d a=1 --data-urlencode 'b=x y' | jq .",
    { method: "PUT", body: "a=1&b=x%20y", follow_redirects: true },
  ],
  [
    "$ curl -G https://a.example/x?q=1 -d limit=3",
    { method: "GET", url: "https://a.example/x?q=1&limit=3", body: null },
  ],
  [
    "curl https://api.stripe.com/v1/x -u sk_123:",
    { auth: { username: "{{secrets.STRIPE_KEY}}", password: "" } },
  ],
  [
    "curl https://me:pw@shop.example",
    { url: "https://shop.example", auth: { password: "{{secrets.SHOP_PASSWORD}}" } },
  ],
  [
    "curl https://hooks.slack.com/services/T0/B0/x",
    { url: "https://hooks.slack.com/services/{{secrets.SLACK_TOKEN}}" },
  ],
  [`curl a.example --json '{"id":12345678901234567890}'`, { body: '{"id":12345678901234567890}' }],
  [`curl a.example ^\n --json "{\\"a\\":\\"it's\\"}"`, { body: { a: "it's" } }],
  ["```sh\ncurl a.example -u api:k\n```", { auth: { username: "api", password: "{{secrets.A_PASSWORD}}" } }],
  [`curl.exe a.example --json '{\\"a\\":1}'`, { body: { a: 1 } }],
])("%s", (command, config) => expect(importCurl(command).config).toMatchObject(config));

test.each([
  ["curl a.example -F a=@b", "multipart"],
  ["curl a.example -d @body.json", "reads a file"],
  ["curl 'a.example", "never closed"],
  ["curl $BASE/a", "variable or placeholder"],
])("%s is refused", (command, message) => expect(() => importCurl(command)).toThrow(message));

const secretFor = (text) => importCurl(`curl a.example -H 'Authorization: Bearer ${text}'`).secrets;

test.each(
  `$TOKEN $token \${TOKEN} \${TOKEN:-none} $(cat~key) %TOKEN% $env:TOKEN :token ACCESS_TOKEN SHOP_ADMIN_TOKEN accessToken
   api-key <token> {{token}} [redacted:KEY] •••• ••••abcd sk-****abcd sk_test_... eyJ… sk_live_xxxxxxxx xoxb-your-token
   YOUR_KEY yourShopKey TOKEN_GOES_HERE REPLACE_ME changeme REDACTED undefined`.split(/\s+/),
)("%s is a placeholder", (text) => expect(secretFor(text)).toMatchObject([{ value: undefined }]));

test.each([
  "sk_test_4eC39Hq",
  "AKIAIOSFODNN7",
  "pa$sw0rd",
  "correct-horse",
  "shop-key-0123456789",
  "dGVzdA==",
])("%s is a value", (value) => expect(secretFor(value)).toMatchObject([{ value }]));

test.each([`-b "sid=$sid; a=1"`, `-H "Authorization: Bearer "`, `-u "$user:$pw"`, "-u username:password"])(
  "%s gives no value to store",
  (option) => {
    const { secrets } = importCurl(`curl a.example ${option}`);
    expect(new Set(secrets.map(({ value }) => value))).toEqual(new Set([undefined]));
  },
);

test.each([
  [String.raw`curl 'https://a.example/x?f\[a\]=\{b\}'`, "https://a.example/x?f[a]={b}"],
  [String.raw`curl ^"https://a.example/x?f^\[a^\]=^\{b^\}^"`, "https://a.example/x?f[a]={b}"],
  [String.raw`curl 'https://a.example/x?f=\{\{args.a\}\}'`, String.raw`https://a.example/x?f=\{{args.a}}`],
  [String.raw`curl -g 'https://a.example/x?f=\['`, String.raw`https://a.example/x?f=\[`],
])("the URL of %s", (command, url) => expect(importCurl(command).config.url).toBe(url));

test.each([
  [`a.example --json '{"api_key":"null","password":null}'`, { body: { api_key: "null", password: null } }],
  [`a.example -d '{"api_key":"null"}'`, { body: '{"api_key":"null"}' }],
  ["'a.example/?token=null' -d secret=null", { url: "https://a.example/?token=null", body: "secret=null" }],
  ["a.example -u admin:", { auth: { username: "admin", password: "" } }],
])("%s holds no credential", (rest, config) => {
  expect(importCurl(`curl ${rest}`)).toMatchObject({ config, secrets: [] });
});

test.each([
  ["admin", { username: "admin", password: "{{secrets.A_PASSWORD}}" }, undefined],
  ["sk_test_4eC39Hq", { username: "{{secrets.A_KEY}}", password: "" }, "sk_test_4eC39Hq"],
])("-u %s, with no password, has a note", (user, auth, value) => {
  expect(importCurl(`curl a.example -u ${user}`)).toMatchObject({
    config: { auth },
    secrets: [{ value }],
    notes: [expect.stringContaining("no password")],
  });
});
