import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  compileBody,
  compileHeaders,
  compileText,
  compileUrl,
  compileValue,
  findHostTokens,
  parseTemplate,
  TemplateError,
} from "./index.ts";

const scope = (roots = {}) => ({
  args: {},
  tooldata: {},
  secrets: {},
  userdata: {},
  vars: {},
  system_vars: {},
  ...roots,
});
const anyText = fc.oneof(
  fc.string({ unit: "grapheme" }),
  fc.string({ unit: fc.constantFrom(...'/?#&=%+."\\<>]{}\n a'.split("")) }),
);
const isOptionalArgument = ({ root, key }) => root === "args" && key !== "required";
const seeded = { seed: 7, numRuns: 300 };

describe("values", () => {
  const args = { n: 4, list: [{ id: "a" }], empty: "", nothing: null, sneaky: "{{secrets.KEY}}" };

  test.each([
    ["{{args.n}}", 4],
    ["{{ args.list.0.id }}", "a"],
    ["{{args.gone}}", null],
    ["n={{args.n}} {{args.list}}{{args.nothing}}{{args.gone}}", 'n=4 [{"id":"a"}]'],
    ['{{args.empty ?? "x}}y"}}', "x}}y"],
    ['{{args.gone ?? {"a":{"b":1}}}}', { a: { b: 1 } }],
    ["{{args.n ?? 0}}", 4],
    ["\\{{args.n}}", "{{args.n}}"],
    ["{{{args.n}}}", "{4}"],
    ["a {{args.sneaky}}", "a {{secrets.KEY}}"],
    ["{{args.constructor}}", null],
    ["{{args.list.length}}", null],
    [
      { a: "{{args.gone?}}", b: "{{args.n?}}", c: ["{{args.gone?}}"], "{{args.n}}": true },
      { b: 4, c: [null], "{{args.n}}": true },
    ],
  ])("%j renders as %j", (source, expected) => {
    expect(compileValue(source)(scope({ args, secrets: { KEY: "k" } }))).toEqual(expected);
  });

  test.each([
    ["{{userdate.name}}", "Did you mean 'userdata'?"],
    ["{{name}}", "{{args.name}}"],
    ["{{userdata}}", "whole root"],
    ["{{system_vars.todya}}", "not a system variable"],
    ["{{system_vars.callid}}", "Did you mean 'call_id'?"],
    ["{{args.items[0]}}", "args.items.0.id"],
    ["{{args.a ?? there}}", "must be JSON"],
    ["Hi {{args.a", "never closed"],
  ])("%s is refused", (source, message) => {
    expect(() => parseTemplate(source)).toThrow(message);
  });

  test("the parser either parses or throws a TemplateError", () => {
    const pieces = fc.constantFrom("{{", "}}", "{", "\\", "args", ".", "a", "??", "?", '"', " ", "1");
    fc.assert(
      fc.property(fc.string({ unit: pieces }), (source) => {
        try {
          expect(typeof compileText(source)(scope())).toBe("string");
        } catch (error) {
          expect(error).toBeInstanceOf(TemplateError);
        }
      }),
      { ...seeded, numRuns: 2000 },
    );
  });

  test("any text survives with its braces escaped", () => {
    fc.assert(
      fc.property(anyText, (text) => compileText(text.replaceAll("{{", "\\{{"))(scope()) === text),
      seeded,
    );
  });
});

describe("URLs", () => {
  const url = (source, roots, query = {}) => {
    const { base, target } = compileUrl(source, query, isOptionalArgument)(scope(roots));
    return base + target;
  };

  test.each([
    [
      "{{vars.base}}/a/{{args.x}}",
      { vars: { base: "https://h/v1" }, args: { x: "b/c" } },
      "https://h/v1/a/b%2Fc",
    ],
    [
      "{{args.next}}&p={{args.x}}",
      { args: { next: "https://h/a?b=1", x: "+ " } },
      "https://h/a?b=1&p=%2B%20",
    ],
    [
      "https://{{args.shop}}.h/{{vars.path}}",
      { args: { shop: "my-1" }, vars: { path: "a/b" } },
      "https://my-1.h/a/b",
    ],
    ["https://h?k={{secrets.K}}", { secrets: { K: "a&b" } }, "https://h/?k=a%26b"],
    ["https://h/é b/a:b,'c'?q=a+b[0]#part", {}, "https://h/%C3%A9%20b/a:b,'c'?q=a+b[0]"],
    ["https://h/?a={{args.a}}&b=1&c={{userdata.c?}}", {}, "https://h/?b=1"],
    ["https://h/x?a={{args.a}}&b={{args.b}}", {}, "https://h/x"],
    ["https://h/?a=id:{{userdata.a?}}", {}, "https://h/?a=id:"],
    ["https://h/?a={{args.a}}&b={{userdata.b?}}", { args: { a: "" }, userdata: { b: "" } }, "https://h/"],
    ['https://h/?a={{userdata.a ?? ""}}&b={{userdata.b ?? null}}', {}, "https://h/?a="],
    ["https://h/{{args.a}}?b={{args.b}}", { args: { a: 0, b: false } }, "https://h/0?b=false"],
  ])("%s", (source, roots, expected) => {
    expect(url(source, roots)).toBe(expected);
  });

  test.each([
    ["https://h/a/{{args.x}}/b", { args: { x: ".." } }, "as '..'"],
    ["https://h/a/.{{args.x}}?b", { args: { x: "." } }, "as '..'"],
    ["https://h/a/{{vars.x?}}", {}, "empty"],
    ["https://h/a/{{vars.x}}", {}, "the URL needs {{vars.x}}"],
    ["https://h/a/{{args.x}}.json", { args: { x: null } }, "the URL needs {{args.x}}"],
    ["{{vars.base}}/a", {}, "the URL needs {{vars.base}}"],
    ["https://h/?q=id:{{args.x}}", {}, "the URL needs {{args.x}}"],
    ["https://h/?q={{args.required}}", { args: { required: "" } }, "the query needs {{args.required}}"],
    ["https://{{args.x}}.h/", { args: { x: "evil.com/" } }, "letters, digits and hyphens"],
    [
      "{{vars.base}}{{args.x}}",
      { vars: { base: "https://h" }, args: { x: "@evil" } },
      "letters, digits and hyphens",
    ],
    ["https://h/?id={{userdata.id}}&b=1", {}, "userdata.id"],
  ])("%s fails with %j", (source, roots, message) => {
    expect(() => url(source, roots)).toThrow(message);
  });

  test("query follows the URL's own, repeats arrays, and keeps the author's text one value", () => {
    const query = { "tag[]": "{{args.tags}}", skip: "{{args.skip}}", q: "a:b,c & +{{args.q}}" };
    expect(url("https://h/?x", { args: { tags: ["a", 2], q: "," } }, query)).toBe(
      "https://h/?x&tag[]=a&tag[]=2&q=a:b,c%20%26%20%2B%2C",
    );
  });

  test.each([
    ["{{userdata.id}}", ""],
    ["{{userdata.id}}", [null, ""]],
    ["id:{{userdata.id}}", null],
  ])("the parameter %s fails with %j", (source, id) => {
    expect(() => url("https://h", { userdata: { id } }, { q: source })).toThrow(
      "the query needs {{userdata.id}}",
    );
  });

  test("an empty list does not drop a filter", () => {
    expect(() => url("https://h", { userdata: { ids: [] } }, { id: "{{userdata.ids}}" })).toThrow(
      "userdata.ids",
    );
  });

  test("any value arrives as one segment and one query value", () => {
    fc.assert(
      fc.property(
        anyText.filter((text) => !["", ".", ".."].includes(text)),
        (x) => {
          const parsed = new URL(
            url("https://h/a/{{args.x}}/z?p={{args.x}}", { args: { x } }, { q: "{{args.x}}" }),
          );
          expect(parsed.pathname.split("/").map(decodeURIComponent)).toEqual(["", "a", x, "z"]);
          expect([...parsed.searchParams]).toEqual([
            ["p", x],
            ["q", x],
          ]);
        },
      ),
      seeded,
    );
  });

  test.each([
    ["{{args.a}}/{{args.b}}", ["args.a"]],
    ["https://{{args.a}}.h:{{args.b}}/{{args.c}}", ["args.a", "args.b"]],
    ["https://h?x={{args.a}}", []],
  ])("the host of %s reads %j", (source, names) => {
    expect(findHostTokens(source).map((token) => token.name)).toEqual(names);
  });
});

describe("headers", () => {
  test("values become text, and an omitted argument leaves its header out", () => {
    const render = compileHeaders(
      {
        "X-N": "{{args.n}}",
        "X-Gone": "{{args.gone}}",
        "X-Part": "a{{args.gone?}}",
      },
      isOptionalArgument,
    );
    expect(render(scope({ args: { n: 0 } }))).toEqual([
      ["X-N", "0"],
      ["X-Part", "a"],
    ]);
  });

  test.each(["{{userdata.id}}", "{{args.required}}", "Bearer {{args.gone}}"])(
    "%s fails without its value",
    (A) => {
      expect(() => compileHeaders({ A }, isOptionalArgument)(scope())).toThrow("the 'A' header needs {{");
    },
  );

  test.each([
    ["é", "non-ASCII"],
    ["é\n", "a line break"],
    ["\x01", "a control character"],
  ])("%j is refused", (x, cause) => {
    expect(() => compileHeaders({ A: "{{args.x}}" }, isOptionalArgument)(scope({ args: { x } }))).toThrow(
      `the 'A' header resolved to a value an HTTP header cannot carry (${cause})`,
    );
  });
});

describe("bodies", () => {
  const FORM = "application/x-www-form-urlencoded; charset=utf-8";
  const body = (source, args, contentType?, purpose = "write") =>
    compileBody(source, { purpose, isOptionalArgument })(
      scope({ args, secrets: { KEY: "k" }, system_vars: { run_id: "run_1" } }),
      contentType,
    )?.text;

  test.each([
    [{ a: { b: 1, c: null }, d: ["x y", true] }, FORM, "a[b]=1&d[0]=x%20y&d[1]=true"],
    ["a={{args.x}}&b=1", FORM, "a=%3C%26%22&b=1"],
    [
      "<a b='{{args.x}}'><![CDATA[{{args.x}}]]></a>",
      "application/soap+xml",
      "<a b='&lt;&amp;&quot;'><![CDATA[]]>&lt;&amp;&quot;<![CDATA[]]></a>",
    ],
    ["say {{args.x}}", "text/plain", 'say <&"'],
    ["{{args.x}}", "application/json", '<&"'],
    ['{"a":{{args.gone?}}}', "application/vnd.api+json", '{"a":null}'],
    ['{"a":"{{args.x}}"}', undefined, '{"a":"<&\\""}'],
    ["[{{args.x}}]", "text/plain", '["<&\\""]'],
    ["<a>{{args.x}}</a>", undefined, "<a>&lt;&amp;&quot;</a>"],
    ["[{{args.x}}] is the level", undefined, '[<&"] is the level'],
    [false, undefined, "false"],
    ["{{args.gone}}", undefined, undefined],
  ])("%j as %s", (source, contentType, expected) => {
    expect(body(source, { x: '<&"' }, contentType)).toBe(expected);
  });

  test.each([
    ["write", { a: "{{userdata.a}}", x: "{{args.x}}" }, { a: null, x: 1 }],
    ["write", { a: "{{args.gone}}" }, { a: null }],
    ["write", { a: "{{userdata.a ?? null}}" }, { a: null }],
    [
      "read",
      { filter: { a: "{{args.gone}}" }, ids: ["{{args.gone}}", "{{args.x}}"] },
      { filter: {}, ids: [1] },
    ],
    ["read", { a: "{{userdata.a?}}", after: "{{userdata.b ?? null}}" }, { after: null }],
    [
      "patch",
      { a: "{{args.gone}}", x: "{{args.x}}", cleared: "{{args.nothing}}", fixed: null },
      { x: 1, cleared: null, fixed: null },
    ],
    ["patch", { address: { city: "{{args.gone}}" }, tags: ["{{args.gone}}"], none: [] }, { none: [] }],
  ])("a %s of %j sends %j", (purpose, source, expected) => {
    expect(JSON.parse(body(source, { x: 1, nothing: null }, undefined, purpose))).toEqual(expected);
  });

  test.each([
    ["write", { filter: { a: "{{userdata.a}}" }, b: "{{args.gone}}" }, "userdata.a"],
    ["write", '{"a":"{{userdata.a}}"}', "userdata.a"],
    ["write", "{{userdata.a}}", "userdata.a"],
    ["write", { a: "{{userdata.a}}", key: "{{secrets.KEY}}", id: "{{system_vars.run_id}}" }, "userdata.a"],
    ["read", { a: "{{userdata.a}}", x: "{{args.x}}" }, "userdata.a"],
    ["read", { q: "id:{{args.gone}}", x: "{{args.x}}" }, "args.gone"],
    ["read", "a={{args.gone}}&x={{args.x}}", "args.gone"],
    ["patch", '{"a":{{args.gone}},"x":{{args.x}}}', "args.gone"],
  ])("a %s of %j is not sent", (purpose, source, name) => {
    expect(() => body(source, { x: 1 }, undefined, purpose)).toThrow(`the body needs {{${name}}}`);
  });

  test.each([
    [{ a: 1 }, "application/xml"],
    ["{{args.x}}", "multipart/form-data"],
    [[1], FORM],
  ])("%j cannot be written as %s", (source, contentType) => {
    expect(() => body(source, { x: {} }, contentType)).toThrow(`cannot be sent as ${contentType}`);
  });

  test("any value stays inside its place in a JSON text", () => {
    fc.assert(
      fc.property(anyText.filter(Boolean), (x) => {
        expect(
          JSON.parse(body('{"a":"\\"{{args.x}}\\\\","b":{{args.x}}}', { x }, "application/json")),
        ).toEqual({ a: `"${x}\\`, b: x });
      }),
      seeded,
    );
  });
});
