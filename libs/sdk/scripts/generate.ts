// Writes the SDK's types and route table from the router, so that a new procedure needs no code here.
import { mkdirSync, writeFileSync } from "node:fs";
import { routes, type Route } from "@patchbay/api/routes";
import * as definitions from "@patchbay/definitions";
import { ROOTS, SYSTEM_VARS } from "@patchbay/templating";
import { z } from "zod";
import type { Endpoint } from "../src/http/endpoint.ts";
import { indent, jsDoc, TypePrinter } from "./type-printer.ts";

interface Tree<Leaf> {
  [name: string]: Leaf | Tree<Leaf>;
}

const printer = new TypePrinter();
const idOf = (schema: z.ZodType): string | undefined => z.globalRegistry.get(schema)?.id;

/** The object that the definitions export as `toolSchema` becomes the type `Tool`. */
function nameSchemas(): void {
  const schemas = Object.entries(definitions).filter(([, value]) => value instanceof z.ZodType);
  const taken = new Set(schemas.map(([, schema]) => idOf(schema as z.ZodType)));
  for (const [name, schema] of schemas) {
    const id = capitalize(name.replace(/Schema$/, ""));
    if (schema instanceof z.ZodObject && !idOf(schema) && !taken.has(id))
      z.globalRegistry.add(schema, { ...schema.meta(), id });
  }
}

function capitalize(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1);
}

function pageItemOf({ method, output }: Route): z.ZodType | undefined {
  const isPage = method === "GET" && output instanceof z.ZodObject && "next_cursor" in output.shape;
  return isPage && output.shape.items instanceof z.ZodArray ? output.shape.items.element : undefined;
}

function fieldsOf({ input, pathParameters }: Route): [string, z.ZodType][] {
  return Object.entries<z.ZodType>(input.shape).filter(([name]) => !pathParameters.includes(name));
}

function toEndpoint(route: Route): Endpoint {
  return {
    address: `${route.method} ${route.path}`,
    ...(fieldsOf(route).length === 0 && { noInput: true }),
    ...(pageItemOf(route) && { paged: true }),
    ...(route.streams && {
      flatEvents: Object.entries(route.streams).flatMap(([type, data]) => (idOf(data) ? [] : type)),
    }),
  };
}

function printParameters(route: Route): string {
  const parameters = route.pathParameters.map(
    (name) => `${name}: ${printer.print(route.input.shape[name], "input")}`,
  );
  const fields = fieldsOf(route);
  if (fields.length > 0) {
    const id = `${route.name.split(".").map(capitalize).join("")}Input`;
    const isNamed = route.pathParameters.length === 0 && idOf(route.input);
    const input = isNamed ? route.input : z.object(Object.fromEntries(fields)).meta({ id });
    const isOptional = fields.every(([, field]) => field.safeParse(undefined).success);
    parameters.push(`input${isOptional ? "?" : ""}: ${printer.print(input, "input")}`);
  }
  return `(${[...parameters, "options?: RequestOptions"].join(", ")})`;
}

function printMethod(route: Route): string {
  const name = route.name.split(".").at(-1);
  const docs = jsDoc(`${route.summary}. \`${route.method} ${route.path}\`. ${route.openapi.description}`);
  const parameters = printParameters(route);
  const item = pageItemOf(route);
  const result = printer.print(route.output, "output");
  const answer = item ? `PagePromise<${printer.print(item, "output")}, ${result}>` : `Promise<${result}>`;
  if (!route.streams) return `${docs}${name}${parameters}: ${answer};`;

  const events = Object.entries(route.streams).map(([type, data]) => {
    const printed = printer.print(data, "output");
    return idOf(data) ? `{ type: "${type}"; ${type}: ${printed} }` : `({ type: "${type}" } & ${printed})`;
  });
  const event = [...events, `{ type: "result"; result: ${result} }`].join(" | ");
  const stream = `${jsDoc("The same, as events while it happens. The last is `result`.")}stream${parameters}: AsyncGenerator<${event}, void>;`;
  return `${docs}${name}: {\n${indent(`${docs}${parameters}: ${answer};\n${stream}`)}\n};`;
}

function toTree<Leaf>(toLeaf: (route: Route) => Leaf): Tree<Leaf> {
  const tree: Tree<Leaf> = {};
  for (const route of routes) {
    const names = route.name.split(".");
    const last = names.pop() as string;
    names.reduce((parent, name) => (parent[name] ??= {}) as Tree<Leaf>, tree)[last] = toLeaf(route);
  }
  return tree;
}

function printTree(tree: Tree<string>): string {
  const members = Object.entries(tree).map(([name, node]) =>
    typeof node === "string" ? node : `readonly ${name}: ${printTree(node)};`,
  );
  return `{\n${indent(members.join("\n"))}\n}`;
}

const union = (names: readonly string[]): string => names.map((name) => `"${name}"`).join(" | ");

nameSchemas();
const resources = printTree(toTree(printMethod));
const folder = new URL("../src/generated/", import.meta.url);
mkdirSync(folder, { recursive: true });
writeFileSync(
  new URL("types.ts", folder),
  `// Written by scripts/generate.ts.
import type { RequestOptions } from "../client-options.ts";
import type { PagePromise } from "../http/paginate.ts";
import type { JsonObject, JsonValue } from "../json-value.ts";
import type { Output } from "../output.ts";

export interface Resources ${resources}

export type TokenRoot = ${union(ROOTS)};
export type SystemVar = ${union(SYSTEM_VARS)};

${printer.declarations}`,
);
writeFileSync(
  new URL("endpoints.ts", folder),
  `// Written by scripts/generate.ts.
import type { EndpointTree } from "../http/endpoint.ts";

export const endpoints: EndpointTree = ${JSON.stringify(toTree(toEndpoint), null, 2)};
`,
);
