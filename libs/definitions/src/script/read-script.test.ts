import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readScript } from "./read-script.ts";

/** Each reads `KEY` of `ROOT`, and nothing else. */
const FOLLOWED = [
  "export default (input) => input.ROOT.KEY",
  "export default async context => context?.ROOT?.['KEY']",
  'export default function (i: Input) { return i["ROOT"][`KEY`] }',
  "export default ({ ROOT }) => ROOT.KEY",
  "export default async function run({ args, ROOT: s }: { args: A; ROOT: S }): Promise<{ a: 1 }> { return s.KEY }",
  "export default ({ ROOT: { KEY: k } }) => k",
  "export default ({ args, ...rest }) => rest.ROOT.KEY",
  "export default (input) => { const { KEY } = input.ROOT; return KEY }",
  "export default (input) => { const { 'KEY': k }: Record<string, string> = input.ROOT ?? {}; return k }",
  "export default (input) => { const { ROOT } = input\n const s = ROOT\n return s.KEY }",
  "export default (input) => (input.ROOT as Record<string, any>).KEY + (input as any).ROOT!.KEY",
  "export default (input) => `a ${input.ROOT.KEY} ${`${(input.ROOT).KEY}`}`",
  "export default (input) => input.args.a! / input.ROOT.KEY / 2",
  "export default (input) => /['`]/.test('') || input.ROOT.KEY",
  "export default (input) => input.ROOT && 'KEY' in input.ROOT",
  "export default (input) => { if (input.ROOT) return input.ROOT.KEY }",
  "const handler: Handler = async <T,>(c: In<T>) => c.ROOT.KEY;\nexport default handler;",
  "function handler({ ROOT }) { return ROOT.KEY }\nexport { handler as default }",
  "function read(a: Map<K, V>, { KEY }) { return KEY }\nexport default (input) => read(1, input.ROOT)",
  "const read = (c) => c.ROOT.KEY;\nexport default (input) => read(input)",
  "const trim = (s) => s.length;\nexport default ({ ROOT: s }) => trim(s.KEY)",
  "function luhn(input: string, i) { return input[i] }\nexport default (input) => luhn(input.ROOT.KEY, 0)",
  "// input.ROOT.OLD\nexport default (input) => ['input.ROOT.TEXT', input.args.ROOT.OTHER, { ROOT: input.ROOT.KEY }]",
];

/** Each reads `KEY` of `ROOT`, through an input that cannot be followed. */
const INPUT_LOST = [
  "export default wrap(({ ROOT }) => ROOT.KEY + other(({ ROOT }) => ROOT.KEY))",
  "export default wrap(async (c) => { const { KEY } = c.ROOT; return KEY })",
  "export default (...all) => all[0]['ROOT'].KEY",
  "export default function () { return arguments[0].ROOT.KEY }",
  "export default (input) => eval('input.ROOT.KEY')",
  "export default (input) => [input].map((each) => each.ROOT.KEY)",
  "export default (input) => input.valueOf().ROOT.KEY",
  "let read = () => 1; read = (c) => c.ROOT.KEY;\nexport default (input) => read(input)",
  "export default (input) => { let s; ({ ROOT: { KEY: s } } = input); return s }",
];

/** Each may read any key of `ROOT`. */
const HIDDEN = [
  ["export default (input) =>\n input.ROOT[input.args.name]", "computed (line 2)"],
  ["export default ({ ROOT }) => ROOT[`KEY_${1}`]", "computed"],
  ["export default ({ ROOT: { [name]: key } }) => key", "computed"],
  ["export default (input) => { const root = 'ROOT'; return input[root].KEY }", "computed"],
  ["export default (input) => ({ ...input.ROOT }).KEY", "as a whole"],
  ["export default ({ ROOT }) => use({ ROOT })", "as a whole"],
  ["export default ({ ROOT }) => use(true ? ROOT : {})", "as a whole"],
  ["export default (input) => Object.entries(input.ROOT)", "as a whole"],
  ["export default (input) => input.ROOT.hasOwnProperty('KEY')", "as a whole"],
  ["export default (input) => { let s; s = input.ROOT; return s.KEY }", "as a whole"],
  ["const f = (a, b, c) => b.KEY;\nexport default (input) => f(g<A, B>(), input.ROOT)", "as a whole"],
];

describe("secrets", () => {
  const read = (source) => readScript(source.replaceAll("ROOT", "secrets"));

  test.each([...FOLLOWED, ...INPUT_LOST])("are found in %s", (source) => {
    const { secrets, hiddenSecret } = read(source);
    expect({ names: [...secrets.keys()], hiddenSecret }).toEqual({ names: ["KEY"], hiddenSecret: undefined });
  });

  test.each(HIDDEN)("are hidden in %s", (source, cause) => {
    expect(read(source).hiddenSecret).toContain(cause);
  });

  test("may be listed and logged", () => {
    expect(read("export default ({ ROOT }) => console.log(ROOT) ?? Object.keys(ROOT)")).toMatchObject({
      secrets: new Map(),
      hiddenSecret: undefined,
    });
  });

  test("that a comment lists still reach a script that computes their names", () => {
    expect([...read("// input.ROOT.EU\nexport default (input) => input.ROOT[name]").secrets.keys()]).toEqual([
      "EU",
    ]);
  });

  test("may be missing only if destructured with a default, or guessed", () => {
    const source = "export default (input) => { const { A = '', B } = input.ROOT; use(input).ROOT.C }";
    expect(Object.fromEntries(read(source).secrets)).toEqual({ A: true, B: false, C: true });
  });
});

describe("userdata", () => {
  const read = (source) => readScript(source.replaceAll("ROOT", "userdata"));

  test.each(FOLLOWED)("is read by key in %s", (source) => {
    expect(read(source)).toMatchObject({ userdata: new Set(["KEY"]), readsAllUserdata: false });
  });

  test.each([
    ...INPUT_LOST,
    ...HIDDEN.map(([source]) => source),
    "export default (input) => JSON.stringify(input)",
    "export default ({ ROOT: { a, ...others } }) => others",
    "export default (input) => Object.keys(input.ROOT)",
    "export default (input) => input.user\\u0064ata.KEY",
    "export default (input) => (1 as N<A> / input.ROOT.KEY / 2)",
  ])("is read as a whole in %s", (source) => {
    expect(read(source).readsAllUserdata).toBe(true);
  });

  test("never has a key read that is not reported", () => {
    // Each gives the value of `$` back.
    const wrappers = [
      "($)",
      "($ ?? {})",
      "same($)",
      "second(0, $)",
      "[$][0]",
      "({ v: $ }).v",
      "(true ? $ : 0)",
      "(0, $)",
      "($ || 0)",
      "((x) => x)($)",
      "({ ...$ })",
      "(() => { const v = $; return v })()",
      "(() => { const { ...r } = $; return r })()",
      "$.valueOf()",
      "(1 && $)",
    ];
    const member = (key) => [
      `$.${key}`,
      `$?.["${key}"]`,
      `(({ ${key} }) => ${key})($)`,
      `${key}Of($)`,
      `$["" + "${key}"]`,
    ];
    const wrapped = fc.array(fc.constantFrom(...wrappers), { maxLength: 2 });
    const steps = fc.tuple(
      wrapped,
      fc.constantFrom(...member("userdata")),
      wrapped,
      fc.constantFrom(...member("tier")),
    );
    const helpers = `function same(a) { return a } const second = (a, b) => b;
      const userdataOf = ({ userdata }) => userdata; function tierOf(bag) { return bag.tier }`;
    fc.assert(
      fc.property(steps, (chosen) => {
        const value = chosen.flat().reduce((inner, step) => step.replace("$", () => inner), "input");
        const { userdata, readsAllUserdata } = readScript(`${helpers}\nexport default (input) => ${value};`);
        expect(readsAllUserdata || userdata.has("tier"), value).toBe(true);
      }),
      { seed: 13, numRuns: 1000 },
    );
  });
});

test("any run of tokens is read to its end", () => {
  const pieces =
    "export default input secrets userdata const function as f ( ) { } [ ] < > : , . = => ... ` ${ ' / ! ?".split(
      " ",
    );
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: "max" }), (chosen) => {
      expect(readScript(`export default (input) => ${chosen.join(" ")}`).userdata).toBeInstanceOf(Set);
    }),
    { seed: 13, numRuns: 2000 },
  );
});
