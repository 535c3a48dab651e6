import { createRequire } from "node:module";
import type * as Babel from "@babel/parser";

type Statement = ReturnType<typeof Babel.parse>["program"]["body"][number];
type Declarator = Extract<Statement, { type: "VariableDeclaration" }>["declarations"][number];
type Node = NonNullable<Declarator["init"]>;

/**
 * Where a part of an export is written, as far as can be seen without running anything: through literals, a
 * call's first argument and the file's own constants.
 */
export function locateInScript(
  text: string,
  exportName: string,
  path: string[],
): { line?: number; column?: number } {
  const bindings = readBindings(text);
  let node = bindings.get(exportName);
  let start = node?.loc?.start;
  for (const key of path) {
    const [label, child] = findChild(unwrap(node, bindings), key === "json_schema" ? "arguments" : key) ?? [];
    if (!label) break;
    [node, start] = [child, label.loc?.start];
  }
  return start ? { line: start.line, column: start.column + 1 } : {};
}

function readBindings(text: string): Map<string, Node | undefined> {
  // Loaded only once there is something to report.
  const { parse } = createRequire(import.meta.url)("@babel/parser") as typeof Babel;
  const bindings = new Map<string, Node | undefined>();
  const { body } = parse(text, {
    sourceType: "module",
    plugins: ["typescript"],
    errorRecovery: true,
  }).program;
  for (const statement of body) {
    if (statement.type === "ExportDefaultDeclaration") bindings.set("default", statement.declaration as Node);
    const declaration = statement.type === "ExportNamedDeclaration" ? statement.declaration : statement;
    if (declaration?.type !== "VariableDeclaration") continue;
    for (const { id, init } of declaration.declarations)
      if (id.type === "Identifier") bindings.set(id.name, init ?? undefined);
  }
  return bindings;
}

function unwrap(outer: Node | undefined, bindings: Map<string, Node | undefined>): Node | undefined {
  let node = outer;
  for (const seen = new Set<Node>(); node && !seen.has(node);) {
    seen.add(node);
    if (node.type === "Identifier") node = bindings.get(node.name);
    else if (node.type === "CallExpression") node = node.arguments[0] as Node | undefined;
    else if (node.type === "TSAsExpression" || node.type === "TSSatisfiesExpression") node = node.expression;
  }
  return node;
}

/** The node to point at, and the node of the value. */
function findChild(node: Node | undefined, key: string): [Pick<Node, "loc">, Node] | undefined {
  if (node?.type === "ArrayExpression") {
    const upTo = node.elements.slice(0, Number(key) + 1);
    const element = upTo.some((item) => item?.type === "SpreadElement") ? undefined : upTo[Number(key)];
    return element ? [element, element as Node] : undefined;
  }
  for (const property of node?.type === "ObjectExpression" ? node.properties : []) {
    if (property.type !== "ObjectProperty") continue;
    const name =
      property.key.type === "Identifier" ? property.key.name : "value" in property.key && property.key.value;
    if (name === key) return [property, property.value as Node];
  }
  return undefined;
}
