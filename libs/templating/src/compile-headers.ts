import { toText } from "@patchbay/json";
import { compileNeededText, type Render } from "./compile-value.ts";
import { wholeTokenOf } from "./find-tokens.ts";
import { compileWholeValue, type IsOptionalArgument } from "./missing-values.ts";
import { TemplateError } from "./token.ts";

export type Header = [name: string, value: string];

/** Renders headers in the author's order and letter case. */
export function compileHeaders(
  source: Record<string, string>,
  isOptionalArgument: IsOptionalArgument,
): Render<Header[]> {
  const headers = Object.entries(source).map(([name, value]) => ({
    name,
    render: compileHeaderValue(value, `the '${name}' header`, isOptionalArgument),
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

function compileHeaderValue(
  source: string,
  place: string,
  isOptionalArgument: IsOptionalArgument,
): Render<string | undefined> {
  const token = wholeTokenOf(source);
  if (!token) return compileNeededText(source, place);
  const resolve = compileWholeValue(token, place, isOptionalArgument);
  return (scope) => {
    const value = resolve(scope);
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
