import { unescape } from "node:querystring";
import { withoutFence } from "@patchbay/definitions";
import { getMember, isJsonObject, type JsonObject, type JsonValue } from "@patchbay/json";
// The CLI's `yaml` knows positions and comments, but takes ten times as long, and refuses indentation that documents have.
// So does js-yaml 5, even a closing bracket in line with its key, as every pasted JSON example has.
import yaml from "js-yaml";
import { ImportError } from "../imported-tool.ts";

const MAX_REFERENCE_HOPS = 32;
/** YAML 1.2, where a date is a string, with the merge keys that documents use all the same. */
const YAML_SCHEMA = yaml.CORE_SCHEMA.extend({
  implicit: [new yaml.Type("tag:yaml.org,2002:merge", { kind: "scalar", resolve: (text) => text === "<<" })],
});

export const objectOf = (value: JsonValue | undefined): JsonObject => (isJsonObject(value) ? value : {});
export const listOf = (value: JsonValue | undefined): JsonValue[] => (Array.isArray(value) ? value : []);
export const textOf = (value: JsonValue | undefined): string =>
  typeof value === "string" ? value.trim() : "";

export function parseDocument(source: string): JsonObject {
  const text = withoutFence(source).replace(/^\uFEFF/, "");
  if (text.trim() === "") throw new ImportError("The document is empty.");
  let document: JsonObject;
  try {
    document = objectOf(
      (/^\s*\{/.test(text) ? JSON.parse(text) : yaml.load(text, { schema: YAML_SCHEMA })) as JsonValue,
    );
  } catch (error) {
    throw new ImportError(
      `The document is neither JSON nor YAML: ${(error as Error).message.split("\n", 1)[0]}`,
    );
  }
  if (document.swagger !== undefined)
    throw new ImportError("This is a Swagger 2 document. Convert it to OpenAPI 3 first.");
  const { openapi } = document;
  if (!/^3(\.[01](\.|$)|$)/.test(typeof openapi === "number" ? String(openapi) : textOf(openapi)))
    throw new ImportError("The document's 'openapi' field must be 3.0 or 3.1.");
  return document;
}

/** Follows references inside the document. Any other gives an empty object and a note: nothing is fetched. */
export function resolve(document: JsonObject, value: JsonValue | undefined, notes: Set<string>): JsonObject {
  let current = objectOf(value);
  for (let hops = 0; typeof current.$ref === "string"; hops++) {
    const { $ref, ...siblings } = current;
    const target = hops < MAX_REFERENCE_HOPS ? lookUp(document, $ref) : undefined;
    if (target === undefined) {
      const problem = $ref.startsWith("#") ? "leads nowhere" : "is outside the document, and was not fetched";
      notes.add(`The reference ${$ref.slice(0, 200)} ${problem}.`);
      return siblings;
    }
    current = Object.keys(siblings).length > 0 ? { ...objectOf(target), ...siblings } : objectOf(target);
  }
  return current;
}

function lookUp(document: JsonObject, reference: string): JsonValue | undefined {
  if (!reference.startsWith("#/")) return undefined;
  const keys = reference
    .slice(2)
    .split("/")
    .map((key) => unescape(key).replaceAll("~1", "/").replaceAll("~0", "~"));
  return keys.reduce<JsonValue | undefined>(getMember, document);
}

/** The first server's URL with its variables' defaults, if it is absolute. */
export function serverOf(...holders: JsonObject[]): string | null {
  const server = objectOf(holders.flatMap(({ servers }) => listOf(servers))[0]);
  const url = textOf(server.url).replace(/\{([^{}]+)\}/g, (whole, name: string) => {
    const value = getMember(getMember(server.variables, name), "default");
    return typeof value === "string" || typeof value === "number" ? String(value) : whole;
  });
  return /^https?:\/\/[^{}]+$/.test(url) && URL.canParse(url) ? url : null;
}
