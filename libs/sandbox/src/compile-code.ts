import { createRequire } from "node:module";
import { createContext, Script } from "node:vm";
import type { parse } from "@babel/parser";
import type { transform } from "sucrase";

export interface CompiledCode {
  /** An ES module whose lines match the source's. */
  readonly javascript: string;
}

export class CodeSyntaxError extends Error {
  override readonly name = "CodeSyntaxError";
  readonly problem: string;
  readonly line: number;

  constructor(problem: string, line: number) {
    super(`${problem} (line ${line})`);
    this.problem = problem;
    this.line = line;
  }
}

type Statement = ReturnType<typeof parse>["program"]["body"][number];

interface Token {
  type: { label?: string };
  value: { pattern: string; flags: string };
  loc: { start: { line: number } };
}

const COMPILE_TIMEOUT_MS = 1000;
const NO_IMPORTS = "code cannot import modules; fetch, URL, Intl and crypto are globals";

interface Compiler {
  parse: typeof parse;
  transform: typeof transform;
}

/** Takes a tenth of a second the first time, which a command should only spend on a tool that has code. */
function loadCompiler(): Compiler {
  const require = createRequire(import.meta.url);
  return { parse: require("@babel/parser").parse, transform: require("sucrase").transform };
}

/** Strips the types from a `code` operation's source and checks it. Nothing of it runs. A server uses `CompilerThread`. */
export function compileCode(sourceTs: string, timeoutMs = COMPILE_TIMEOUT_MS): CompiledCode {
  const compiler = loadCompiler();
  try {
    return withinDeadline(() => compile(sourceTs, compiler), timeoutMs);
  } catch (error) {
    if (error instanceof CodeSyntaxError) throw error;
    const { message, loc } = error as Error & { loc?: { line: number } };
    if (!loc) throw new CodeSyntaxError("code is too long or too deeply nested to compile", 1);
    throw new CodeSyntaxError(`syntax error: ${message.replace(/\.? \(\d+:\d+\)$/, "")}`, loc.line);
  }
}

function compile(sourceTs: string, { parse, transform }: Compiler): CompiledCode {
  // Sucrase keeps lines in place but is no checker: it lets some errors through and misplaces others.
  const { program, tokens } = parse(sourceTs, {
    sourceType: "module",
    plugins: ["typescript"],
    tokens: true,
  });
  checkTokens(tokens as Token[]);
  const importing = program.body.find(importsValues);
  if (importing) throw new CodeSyntaxError(NO_IMPORTS, importing.loc?.start.line ?? 1);
  if (!program.body.some(exportsDefault)) {
    throw new CodeSyntaxError(
      "code has no default export: write `export default function handler(input)`",
      1,
    );
  }
  return { javascript: transform(sourceTs, { transforms: ["typescript"], disableESTransforms: true }).code };
}

/** Finds `import()` and broken regular expressions, both of which the parser accepts. */
function checkTokens(tokens: Token[]): void {
  tokens.forEach(({ type, value, loc }, index) => {
    if (type.label === "import" && tokens[index + 1]?.type.label === "(") {
      throw new CodeSyntaxError(NO_IMPORTS, loc.start.line);
    }
    try {
      if (type.label === "regexp") RegExp(value.pattern, value.flags);
    } catch (error) {
      throw new CodeSyntaxError(`syntax error: ${(error as Error).message}`, loc.start.line);
    }
  });
}

function importsValues(statement: Statement): boolean {
  if ("importKind" in statement) return statement.importKind !== "type";
  return "source" in statement && statement.source != null;
}

function exportsDefault(statement: Statement): boolean {
  if (statement.type !== "ExportNamedDeclaration") return statement.type === "ExportDefaultDeclaration";
  return statement.specifiers.some(({ exported }) => "name" in exported && exported.name === "default");
}

/** Parsers of TypeScript backtrack, so a short source can take exponential time. `vm` can interrupt that. */
function withinDeadline<Result>(work: () => Result, timeout: number): Result {
  return new Script("work()").runInContext(createContext({ work }), {
    timeout,
  }) as Result;
}
