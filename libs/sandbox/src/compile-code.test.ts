import { describe, expect, it } from "vitest";
import { CodeSyntaxError, compileCode } from "./index.ts";

describe("compileCode", () => {
  it.each([
    "interface A { b: number }\nexport default (input: A) => input.b satisfies number",
    "enum Size { Small }\nfunction handler() { return Size.Small }\nexport { handler as default }",
    'import type { A } from "a";\nexport default (input: A) => ({ import: input.import, text: "import x" })',
  ])("accepts %s", (source) => {
    expect(compileCode(source).javascript.split("\n")).toHaveLength(source.split("\n").length);
  });

  it.each([
    ["export default () => {\n  return 1 +;\n}", 2, "syntax error"],
    ["let a;\n\nlet a;\nexport default () => a", 3, "already been declared"],
    ["export default () =>\n /(/", 2, "Invalid regular expression"],
    ['\nimport fs from "node:fs";\nexport default () => 1', 2, "cannot import"],
    ['export default () =>\n import("node:fs")', 2, "cannot import"],
    ['\nexport { default } from "a"', 2, "cannot import"],
    ["// export default\nexport function handler() {}", 1, "no default export"],
    [`export default ${"[".repeat(100_000)}`, 1, "too deeply nested"],
    [`export default ${"(a = ".repeat(50)}1${") => 1".repeat(50)}`, 1, "too deeply nested"],
  ])("names the line of fault %#", (source, line, problem) => {
    const compiling = () => compileCode(source);
    expect(compiling).toThrow(CodeSyntaxError);
    expect(compiling).toThrow(new RegExp(`${problem}.*\\(line ${line}\\)$`));
  });
});
