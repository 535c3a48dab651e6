import { isJsonObject, toText, type JsonValue } from "@patchbay/json";
import { compileValue, isOptionalMember, type Render } from "./compile-value.ts";
import { parseTemplate } from "./parse-template.ts";
import { resolveToken, wholeToken } from "./token.ts";

/** A place in JSON text that is filled at each render. */
interface Slot {
  render: Render<JsonValue | undefined>;
  inString: boolean;
}

/** Renders the JSON text of what `compileValue` would. All that is fixed in it is serialized once. */
export function compileJson(source: JsonValue): Render<string> {
  const slots: (Slot & { before: Gap; afterString: Gap })[] = [];
  let fixed: string[] = [];
  for (const part of partsOf(source)) {
    if (typeof part === "string") {
      fixed.push(part);
      continue;
    }
    slots.push({
      render: part.render,
      inString: part.inString,
      before: toGap(fixed),
      afterString: toGap(['"', ...fixed]),
    });
    fixed = [];
  }
  const [end, endAfterString] = [fixed.join(""), ['"', ...fixed].join("")];

  return (scope) => {
    let json = "";
    let isQuoteOpen = false;
    for (const { render, inString, before, afterString } of slots) {
      const value = render(scope);
      const gap: Gap = isQuoteOpen ? afterString : before;
      isQuoteOpen = !inString && typeof value === "string";
      json += isQuoteOpen ? gap.withQuote : gap.plain;
      json += inString || isQuoteOpen ? escapeJson(toText(value)) : JSON.stringify(value ?? null);
    }
    return json + (isQuoteOpen ? endAfterString : end);
  };
}

/** The text before a slot. Joining pieces is most of a render's cost, so quotes are joined to it in advance. */
interface Gap {
  plain: string;
  withQuote: string;
}

/** `join` gives one flat string. `+` would give a tree of pieces, to be walked again for every body. */
function toGap(pieces: string[]): Gap {
  return { plain: pieces.join(""), withQuote: [...pieces, '"'].join("") };
}

function partsOf(source: JsonValue): (string | Slot)[] {
  if (typeof source === "string") return partsOfString(source);
  if (Array.isArray(source)) {
    return ["[", ...source.flatMap((element, index) => [index === 0 ? "" : ",", ...partsOf(element)]), "]"];
  }
  if (!isJsonObject(source)) return [JSON.stringify(source)];
  // Which keys such an object has is not fixed.
  if (Object.values(source).some(isOptionalMember))
    return [{ render: compileValue(source), inString: false }];
  const members = Object.entries(source).flatMap(([key, member], index) => [
    `${index === 0 ? "" : ","}${JSON.stringify(key)}:`,
    ...partsOf(member),
  ]);
  return ["{", ...members, "}"];
}

function partsOfString(source: string): (string | Slot)[] {
  const template = parseTemplate(source);
  const inString = !wholeToken(template);
  const parts = template.map((part): string | Slot =>
    typeof part === "string" ? escapeJson(part) : { render: (scope) => resolveToken(part, scope), inString },
  );
  return inString ? ['"', ...parts, '"'] : parts;
}

const NEEDS_ESCAPE = /[^\x20\x21\x23-\x5b\x5d-\ud7ff\ue000-\uffff]/;

/** What goes between the quotes of a JSON string. Most text needs no escape, and a test is far cheaper. */
export function escapeJson(text: string): string {
  return NEEDS_ESCAPE.test(text) ? JSON.stringify(text).slice(1, -1) : text;
}
