import { toText } from "@patchbay/json";
import { textRenderer, type Render } from "./compile-value.ts";
import { parseTemplate } from "./parse-template.ts";
import { resolveToken, TemplateError, wholeToken } from "./token.ts";

export type Header = [name: string, value: string];

/** Renders headers in the author's order and letter case. One whose whole value is missing is left out. */
export function compileHeaders(source: Record<string, string>): Render<Header[]> {
  const headers = Object.entries(source).map(([name, value]) => ({
    name,
    render: compileHeaderValue(value),
  }));
  return (scope) => {
    const rendered: Header[] = [];
    for (const { name, render } of headers) {
      const value = render(scope);
      if (value === undefined) continue;
      assertSendableHeader(name, value);
      rendered.push([name, value]);
    }
    return rendered;
  };
}

function compileHeaderValue(source: string): Render<string | undefined> {
  const template = parseTemplate(source);
  const token = wholeToken(template);
  if (!token) return textRenderer(template);
  return (scope) => {
    const value = resolveToken(token, scope) ?? undefined;
    return value === undefined ? undefined : toText(value);
  };
}

export function assertSendableHeader(name: string, value: string): void {
  if (!/[^\t\x20-\x7e]/.test(value)) return;
  const hasLineBreak = ["\r", "\n", "\0"].some((character) => value.includes(character));
  const cause = hasLineBreak
    ? "a line break"
    : /\P{ASCII}/u.test(value)
      ? "non-ASCII"
      : "a control character";
  throw new TemplateError(`the '${name}' header resolved to a value an HTTP header cannot carry (${cause})`);
}

export function findHeader(headers: Header[], lowerCaseName: string): string | undefined {
  return headers.find(
    ([name]) => name.length === lowerCaseName.length && name.toLowerCase() === lowerCaseName,
  )?.[1];
}
