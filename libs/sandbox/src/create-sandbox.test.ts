import { createHash, createHmac } from "node:crypto";
import { runInThisContext } from "node:vm";
import { afterAll, describe, expect, it, vi } from "vitest";
import { compileCode, createSandbox } from "./index.ts";
import { MAX_LOG_LINES, MAX_REQUESTS, MAX_WORKERS } from "./limits.ts";

const sandbox = createSandbox();
afterAll(() => sandbox.close());

const ok = (body = "{}") => ({ status: 200, headers: {}, body });
const job = (source, changes) => ({
  code: compileCode(source),
  input: {},
  timeoutMs: 30_000,
  fetch: async () => ok(),
  log: () => {},
  ...changes,
});
const run = (body, changes) => sandbox.run(job(`export default async (input: any) => { ${body} }`, changes));

describe("results", () => {
  it("passes JSON in and out unchanged", async () => {
    const input = { args: { text: "é\u0000😀\ud800", list: [1.5, null, true] } };
    expect(await run("return input", { input })).toEqual(input);
  });

  it("turns undefined into null, and keeps the digits of a big integer", async () => {
    expect(await run("")).toBeNull();
    expect(await run("return [2n, 2n ** 64n]")).toEqual([2, "18446744073709551616"]);
  });

  it("runs a synchronous handler after top-level await", async () => {
    const source = "const { status } = await fetch('https://a.test');\nexport default () => status";
    expect(await sandbox.run(job(source))).toBe(200);
  });

  it.each([
    ["\n\nthrow new RangeError('no slots')", "RangeError: no slots (line 3)"],
    [
      "await fetch('https://a.test');\ninput.a.b",
      "TypeError: cannot read property 'b' of undefined (line 2)",
    ],
    ["\nnew URL('nope')", "TypeError: Invalid URL (line 2)"],
    ["throw { code: 7 }", 'code threw {"code":7}'],
    ["return 'é'.repeat(600_000)", "the result exceeds 1048576 bytes"],
    ["const a = {}; a.a = a; return a", "circular reference"],
    ["let a = []; for (let i = 0; i < 99; i++) a = [a]; return a", "nested more than 64 levels"],
    ["await new Promise(() => {})", "a promise that nothing will settle"],
  ])("explains the failure of %j", async (body, message) => {
    await expect(run(body)).rejects.toMatchObject({
      kind: "thrown",
      message: expect.stringContaining(message),
    });
  });

  it("explains a module that fails before its handler", async () => {
    await expect(sandbox.run(job("\nnull.a;\nexport default () => 1"))).rejects.toThrow("(line 2)");
    await expect(sandbox.run(job("export default 1"))).rejects.toThrow("must be a function");
  });
});

describe("isolation", () => {
  it("starts each run afresh, with its own random numbers", async () => {
    const body =
      "const seen = [globalThis.mark, [].mark]; globalThis.mark = Array.prototype.mark = 1; return [seen, Math.random()]";
    const results = await Promise.all(Array.from({ length: 20 }, () => run(body)));
    expect(results.map(([seen]) => seen)).toEqual(Array(20).fill([null, null]));
    expect(new Set(results.map(([, random]) => random)).size).toBe(20);
  });

  it("offers nothing else of the host", async () => {
    const names = ["process", "require", "Buffer", "std", "os", "host", "guest", "WebAssembly"];
    const body =
      "return input.names.filter((name) => atob.constructor(`return typeof ${name}`)() !== 'undefined')";
    expect(await run(body, { input: { names } })).toEqual([]);
  });
});

describe("limits", () => {
  it.each([
    "for (;;) {}",
    "for (;;) await 0",
    "/(a+)+$/.test('a'.repeat(99) + 'b')",
    "await fetch('https://a.test')",
  ])("times out on %s", async (body) => {
    const running = run(body, { timeoutMs: 500, fetch: () => new Promise(() => {}) });
    await expect(running).rejects.toMatchObject({ kind: "timeout", message: "code timed out after 0.5 s" });
    expect(await run("return 1")).toBe(1);
  });

  it.each([
    "const all = []; for (;;) all.push(new Uint8Array(1e6))",
    "const all = []; for (;;) all.push({ a: [all.length] })",
    "new Uint8Array(140 * 2 ** 20)",
  ])("runs out of memory on %s", async (body) => {
    await expect(run(body)).rejects.toMatchObject({ kind: "memory" });
    expect(await run("return 1")).toBe(1);
  });

  it("lets a script hold 100 MB across a request", async () => {
    const body =
      "const bytes = new Uint8Array(1e8).fill(7); await fetch('https://a.test'); return bytes.at(-1)";
    expect(await run(body)).toBe(7);
  });

  it.each(["const f = () => f() + 1; f()", "JSON.parse('['.repeat(1e6))", "eval('('.repeat(1e6))"])(
    "overflows the stack on %s",
    async (body) => {
      await expect(run(body)).rejects.toMatchObject({
        kind: "thrown",
        message: expect.stringContaining("stack overflow"),
      });
      expect(await run("const sum = (n) => n && n + sum(n - 1); return sum(2000)")).toBe(2_001_000);
    },
  );

  it("runs and resumes other scripts while several loop for ever, until it closes", async () => {
    const own = createSandbox();
    const log = vi.fn();
    const loops = Array.from({ length: 5 }, () =>
      own
        .run(
          job("export default async () => { await fetch('https://a.test'); console.log(); for (;;) {} }", {
            log,
          }),
        )
        .catch(String),
    );
    await vi.waitUntil(() => log.mock.calls.length === 5, 20_000);
    expect(await own.run(job("export default async () => (await fetch('https://a.test')).status"))).toBe(200);
    await own.close();
    expect(await Promise.all(loops)).toEqual(Array(5).fill("Error: the sandbox is closed"));
  });

  it("lets many more scripts wait than there are workers, each with its own state", async () => {
    const count = MAX_WORKERS * 6;
    const waiting = [];
    const fetch = ({ url }) =>
      new Promise((resolve) => {
        waiting.unshift(() => resolve(ok(url)));
        if (waiting.length === count) for (const answer of waiting) answer();
      });
    const body = "const mine = `n${input.n}`; return mine + (await (await fetch(mine)).text())";
    const results = await Promise.all(
      Array.from({ length: count }, (_, n) => run(body, { input: { n }, fetch })),
    );
    expect(results).toEqual(Array.from({ length: count }, (_, n) => `n${n}n${n}`));
  });
});

describe("fetch", () => {
  it("sends the request as written and reads the answer", async () => {
    const fetch = vi.fn(async () => ({
      status: 404,
      headers: { "x-id": "7" },
      body: '\uFEFF{"id":12345678901234567890}',
    }));
    const body = `
      const headers = { "X-Key": 1, Host: "other" };
      const response = await fetch(new URL("https://a.test/b"), { method: "post", headers, body: new URLSearchParams({ a: "b c" }) });
      return { ok: response.ok, status: response.status, id: response.headers.get("X-ID"), absent: response.headers.get("no"), json: await response.json() }`;
    expect(await run(body, { fetch })).toEqual({
      ok: false,
      status: 404,
      id: "7",
      absent: null,
      json: { id: "12345678901234567890" },
    });
    const headers = [
      ["X-Key", "1"],
      ["Content-Type", "application/x-www-form-urlencoded;charset=UTF-8"],
    ];
    expect(fetch.mock.calls).toEqual([[{ url: "https://a.test/b", method: "POST", headers, body: "a=b+c" }]]);
  });

  it("gives the script the message of a refusal", async () => {
    const fetch = () => Promise.reject(new Error("not allowed"));
    expect(await run("return fetch('x').catch((error) => error.message)", { fetch })).toBe("not allowed");
    await expect(run("\nawait fetch('x')", { fetch })).rejects.toThrow("Error: not allowed (line 2)");
  });

  it("runs requests side by side", async () => {
    const fetch = ({ url }) => (url === "slow" ? new Promise(() => {}) : Promise.resolve(ok(url)));
    expect(await run("return (await Promise.race([fetch('slow'), fetch('fast')])).text()", { fetch })).toBe(
      "fast",
    );
  });

  it("bounds the number of requests", async () => {
    const fetch = vi.fn(async () => ok());
    await expect(run("for (;;) await fetch('x')", { fetch })).rejects.toThrow(
      `at most ${MAX_REQUESTS} requests`,
    );
    expect(fetch).toHaveBeenCalledTimes(MAX_REQUESTS);
  });
});

describe("console", () => {
  it("writes whole lines, up to a limit", async () => {
    const log = vi.fn();
    await run(
      "console.error('a', { b: new Set([1]) }, new Error('c')); console.log('x'.repeat(1e6)); for (let i = 0; i < 999; i++) console.info(i)",
      { log },
    );
    expect(log.mock.calls.slice(0, 3)).toEqual([
      ["error", 'a {"b":[1]} Error: c'],
      ["warn", "a line of 1000000 characters was left out"],
      ["info", "0"],
    ]);
    expect(log).toHaveBeenCalledTimes(MAX_LOG_LINES + 1);
  });
});

describe("globals", () => {
  it.each([
    `new Intl.DateTimeFormat("en-GB", { timeZone: "Asia/Tokyo", dateStyle: "full", timeStyle: "short" }).format(new Date(1e12))`,
    `Intl.DateTimeFormat("de", { timeZone: "America/New_York", hour: "numeric" }).formatToParts(1e12)`,
    `[1.005, NaN, -0, 10n ** 20n].map(new Intl.NumberFormat("de", { style: "currency", currency: "EUR" }).format)`,
    `[new Intl.RelativeTimeFormat("fr", { numeric: "auto" }).format(-1, "day"), new Intl.PluralRules("pl").select(3)]`,
    `[new Intl.ListFormat("en").format(new Set(["a", "b", "c"])), new Intl.DisplayNames("en", { type: "region" }).of("JP")]`,
    `[["z", "ä", "a"].sort(new Intl.Collator("sv").compare), "a".localeCompare("B"), "i".toLocaleUpperCase("tr")]`,
    `[new Date(0).toLocaleDateString("ja", { timeZone: "Pacific/Honolulu" }), (1234.5).toLocaleString("en-IN")]`,
    `(() => { try { new Intl.DateTimeFormat("en", { timeZone: "Mars" }) } catch (error) { return error instanceof RangeError } })()`,
    `(() => { const url = new URL("../c?x=1&x=2#h", "https://é.test/a/b/"); url.searchParams.set("x", "a b+"); url.port = 8; const before = url.href; url.search = "y=%20"; return [before, url, url.origin, [...url.searchParams]] })()`,
    `(() => { const query = new URLSearchParams("?b=1&a=2&b=3&c"); query.sort(); query.delete("b", "1"); return [String(query), query.size, query.get("c"), URL.canParse("x")] })()`,
    `[...new Headers([["B", "1"], ["a", "2"], ["b", "3"]])]`,
    `[btoa("ÿ\\0"), atob("/wA="), [...new TextEncoder().encode("é😀")], new TextDecoder().decode(new Uint8Array([0, 195, 169]).subarray(1))]`,
  ])("agrees with Node on %s", async (expression) => {
    expect(await run(`return ${expression}`)).toEqual(
      JSON.parse(JSON.stringify(runInThisContext(expression))),
    );
  });

  it("defaults to UTC and American English", async () => {
    const body =
      "return { hours: new Date(0).getHours(), date: new Date(0).toLocaleDateString(), zone: Intl.DateTimeFormat().resolvedOptions().timeZone }";
    expect(await run(body)).toEqual({ hours: 0, date: "1/1/1970", zone: "UTC" });
  });

  it("hashes and signs", async () => {
    const body = `
      const bytes = (text) => new TextEncoder().encode(text);
      const base64 = (buffer) => btoa(String.fromCharCode(...new Uint8Array(buffer)));
      const key = await crypto.subtle.importKey("raw", bytes("clé"), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
      const signature = await crypto.subtle.sign("HMAC", key, bytes("é"));
      const verdicts = await Promise.all(["é", "e"].map((text) => crypto.subtle.verify("HMAC", key, signature, bytes(text))));
      return { signature: base64(signature), digest: base64(await crypto.subtle.digest("SHA-256", bytes("é"))), verdicts, uuid: crypto.randomUUID() }`;
    expect(await run(body)).toEqual({
      signature: createHmac("sha256", "clé").update("é").digest("base64"),
      digest: createHash("sha256").update("é").digest("base64"),
      verdicts: [true, false],
      uuid: expect.stringMatching(/^[\da-f-]{36}$/),
    });
  });
});
