import { z } from "zod";

export type JsonSchema = z.core.JSONSchema.JSONSchema;
type Side = "input" | "output";

/** Their schemas are looser than what the server sends, so the SDK derives them by hand. */
const HAND_WRITTEN = new Set(["Output"]);

/** Prints zod schemas as TypeScript that stands alone, and gathers the named types that they refer to. */
export class TypePrinter {
  readonly #declarations = new Map<string, string>();

  get declarations(): string {
    return [...this.#declarations.values()].join("\n");
  }

  print(schema: z.ZodType, side: Side): string {
    // Wrapped, so that a named schema is a reference here too.
    const { properties, $defs = {} } = z.toJSONSchema(z.object({ root: schema }), {
      io: side,
      unrepresentable: "any",
    });
    return this.#print(properties?.root, { side, definitions: $defs });
  }

  #print(schema: unknown, scope: Scope): string {
    if (typeof schema !== "object") return schema === false ? "never" : "JsonValue";
    const node = schema as JsonSchema;
    const all = (parts: unknown[]): string[] => parts.map((part) => this.#print(part, scope));
    if (node.$ref) return this.#declare(node.$ref.replace("#/$defs/", ""), scope);
    if ("const" in node) return JSON.stringify(node.const);
    if (node.enum) return node.enum.map((value) => JSON.stringify(value)).join(" | ");
    const choices = node.anyOf ?? node.oneOf;
    if (choices) return all(choices).join(" | ");
    if (node.allOf) return `(${all(node.allOf).join(") & (")})`;
    if (Array.isArray(node.type)) return all(node.type.map((type) => ({ ...node, type }))).join(" | ");
    if (node.type === "object") return this.#printObject(node, scope);
    if (node.prefixItems) return `[${all(node.prefixItems).join(", ")}]`;
    if (node.type === "array") return `Array<${this.#print(node.items, scope)}>`;
    if (node.type === "integer") return "number";
    return node.type ?? "JsonValue";
  }

  #printObject({ properties, required, additionalProperties }: JsonSchema, scope: Scope): string {
    if (!properties) return this.#printRecord(additionalProperties, scope);
    const members = Object.entries(properties).map(([name, field]) => {
      const key = /^[a-z_]\w*$/i.test(name) ? name : JSON.stringify(name);
      const type = this.#print(field, scope);
      const member = required?.includes(name) ? `${key}: ${type};` : `${key}?: ${type} | undefined;`;
      return describe(field as JsonSchema, scope.side) + member;
    });
    return members.length === 0 ? "Record<string, never>" : `{\n${indent(members.join("\n"))}\n}`;
  }

  #printRecord(values: unknown, scope: Scope): string {
    const type = this.#print(values, scope);
    return type === "JsonValue" ? "JsonObject" : `Record<string, ${type}>`;
  }

  #declare(id: string, scope: Scope): string {
    if (HAND_WRITTEN.has(id)) return id;
    // zod numbers the recursive schemas that have no id afresh in each conversion.
    if (id.startsWith("__")) throw new Error("A recursive schema of the API needs a .meta({ id }).");
    const name = scope.side === "input" && !id.endsWith("Input") ? `${id}Input` : id;
    if (this.#declarations.has(name)) return name;
    this.#declarations.set(name, "");
    const schema = scope.definitions[id] as JsonSchema;
    const type = this.#print(schema, scope);
    const declaration =
      type.startsWith("{\n") && schema.properties ? `interface ${name} ${type}` : `type ${name} = ${type};`;
    this.#declarations.set(name, `${describe(schema, scope.side)}export ${declaration}\n`);
    return name;
  }
}

interface Scope {
  side: Side;
  definitions: Record<string, unknown>;
}

function describe({ description, default: initial }: JsonSchema, side: Side): string {
  const showsDefault = side === "input" && initial !== undefined;
  return jsDoc(
    [description, showsDefault && `@default ${JSON.stringify(initial)}`].filter(Boolean).join(" "),
  );
}

export function jsDoc(text: string): string {
  return text && `/** ${text.replaceAll("*/", "*\\/")} */\n`;
}

export function indent(text: string): string {
  return text.replaceAll(/^/gm, "  ");
}
