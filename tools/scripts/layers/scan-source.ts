import ts from "typescript";

export interface SourceFacts {
  imports: { specifier: string; typeOnly: boolean; line: number }[];
  /** The lines that read the environment. */
  environmentReads: number[];
}

export function scanSource(fileName: string, text: string): SourceFacts {
  const source = ts.createSourceFile(fileName, text, ts.ScriptTarget.Latest);
  const facts: SourceFacts = { imports: [], environmentReads: [] };
  const lineOf = (node: ts.Node) => source.getLineAndCharacterOfPosition(node.getStart(source)).line + 1;

  function addImport(specifier: ts.Node | undefined, typeOnly: boolean): void {
    if (specifier && ts.isStringLiteralLike(specifier)) {
      facts.imports.push({ specifier: specifier.text, typeOnly, line: lineOf(specifier) });
    }
  }

  function visit(node: ts.Node): void {
    // `import { type A }` still loads the module, so only `import type` counts as types alone.
    if (ts.isImportDeclaration(node)) addImport(node.moduleSpecifier, node.importClause?.isTypeOnly ?? false);
    else if (ts.isExportDeclaration(node)) addImport(node.moduleSpecifier, node.isTypeOnly);
    else if (ts.isImportTypeNode(node) && ts.isLiteralTypeNode(node.argument))
      addImport(node.argument.literal, true);
    else if (ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword) {
      addImport(node.arguments[0], false);
    }
    if (readsEnvironment(node, source)) facts.environmentReads.push(lineOf(node));
    ts.forEachChild(node, visit);
  }

  visit(source);
  return facts;
}

function readsEnvironment(node: ts.Node, source: ts.SourceFile): boolean {
  if (ts.isPropertyAccessExpression(node)) {
    return node.name.text === "env" && /^(globalThis\.)?process$/.test(node.expression.getText(source));
  }
  return ts.isImportDeclaration(node) && /\benv\b.*["'](node:)?process["']/s.test(node.getText(source));
}
