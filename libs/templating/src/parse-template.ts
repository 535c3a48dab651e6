import { endOfString, parseJson, type JsonValue } from "@patchbay/json";
import { suggest } from "./suggest.ts";
import { ROOTS, SYSTEM_VARS, TemplateError, type Root, type Template, type Token } from "./token.ts";

const LITERAL_BRACES = "Write \\{{ for literal braces.";

export function parseTemplate(text: string): Template {
  const template: Template = [];
  let literal = "";
  let position = 0;
  for (let open = text.indexOf("{{"); open !== -1; open = text.indexOf("{{", position)) {
    if (text[open - 1] === "\\") {
      literal += `${text.slice(position, open - 1)}{{`;
      position = open + 2;
      continue;
    }
    // In `{{{args.x}}}`, the outer braces are the author's own.
    while (text[open + 2] === "{") open++;
    const close = findClose(text, open);
    literal += text.slice(position, open);
    if (literal !== "") template.push(literal);
    template.push(parseToken(text.slice(open + 2, close).trim()));
    literal = "";
    position = close + 2;
  }
  literal += text.slice(position);
  if (literal !== "") template.push(literal);
  return template;
}

/** Finds a token's closing braces, past any strings and objects in its fallback. */
function findClose(text: string, open: number): number {
  let depth = 0;
  for (let index = open + 2; index < text.length; index++) {
    if (text[index] === '"') index = endOfString(text, index);
    else if (text[index] === "{") depth++;
    else if (text[index] === "}" && depth > 0) depth--;
    else if (text.startsWith("}}", index)) return index;
  }
  throw new TemplateError(`'${text.slice(open, open + 40)}' is never closed with }}. ${LITERAL_BRACES}`);
}

function parseToken(source: string): Token {
  const fallbackAt = source.indexOf("??");
  const reference = fallbackAt === -1 ? source : source.slice(0, fallbackAt).trimEnd();
  const optional = reference.endsWith("?");
  const name = optional ? reference.slice(0, -1).trimEnd() : reference;
  const segments = name.split(".");
  if (!segments.every((segment) => /^[^\s{}[\]?"|()]+$/.test(segment))) {
    throw new TemplateError(
      `'{{${source.slice(0, 80)}}}' is not a token. A token is a dotted path, such as {{args.items.0.id}}. ${LITERAL_BRACES}`,
    );
  }
  const [root = "", key, ...rest] = segments;
  if (!isRoot(root)) {
    throw new TemplateError(
      key === undefined
        ? `'{{${name}}}' has no root. Did you mean {{args.${name}}}, {{userdata.${name}}} or {{vars.${name}}}?`
        : `'{{${name}}}' has the unknown root '${root}'.${suggest(root, ROOTS) || ` Use one of ${ROOTS.join(", ")}.`}`,
    );
  }
  if (key === undefined) {
    throw new TemplateError(`'{{${root}}}' is a whole root. Name one of its keys, as in {{${root}.name}}.`);
  }
  if (root === "system_vars" && !(SYSTEM_VARS as readonly string[]).includes(key)) {
    const advice = suggest(key, SYSTEM_VARS) || ` Use one of ${SYSTEM_VARS.join(", ")}.`;
    throw new TemplateError(`'{{${name}}}' is not a system variable.${advice}`);
  }
  const fallback = fallbackAt === -1 ? undefined : parseFallback(source.slice(fallbackAt + 2), name);
  return { root, key, rest, name, optional, fallback };
}

function parseFallback(text: string, name: string): JsonValue {
  try {
    return parseJson(text);
  } catch {
    throw new TemplateError(`The fallback of '{{${name}}}' must be JSON, as in {{${name} ?? "none"}}.`);
  }
}

function isRoot(name: string): name is Root {
  return (ROOTS as readonly string[]).includes(name);
}
