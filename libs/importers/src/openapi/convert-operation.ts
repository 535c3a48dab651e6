import { headerNameProblem, HTTP_METHODS } from "@patchbay/definitions";
import { setMember, type JsonObject, type JsonValue } from "@patchbay/json";
import { freeName, ImportError, literal, toIdentifier, type ImportedTool } from "../imported-tool.ts";
import { addSecurity } from "./add-security.ts";
import { convertSchema, MAX_DESCRIPTION_LENGTH } from "./convert-schema.ts";
import { listOf, objectOf, resolve, serverOf, textOf } from "./document.ts";

export interface FoundOperation {
  key: string;
  method: string;
  path: string;
  pathItem: JsonObject;
  operation: JsonObject;
}

interface Conversion {
  document: JsonObject;
  config: ImportedTool["config"];
  notes: Set<string>;
  /** Declares an argument, and gives its token. */
  argument: (name: string, schema: JsonObject, isRequired: boolean) => string;
}

export function convertOperation(
  document: JsonObject,
  found: FoundOperation,
  serverUrl?: string,
): ImportedTool {
  const { key, path, pathItem, operation } = found;
  const method = HTTP_METHODS.find((known) => known === found.method);
  if (!method) throw new ImportError(`A tool cannot send ${found.method}.`);
  const address = serverUrl ?? serverOf(operation, pathItem, document);
  if (address === null)
    throw new ImportError("The document names no absolute server for it. Give a server URL.");
  const server = new URL(address);

  const notes = new Set<string>();
  const properties: JsonObject = {};
  const required: string[] = [];
  const config: ImportedTool["config"] = { method, url: "", headers: {}, query: {}, body: null };
  const secrets: ImportedTool["secrets"] = [];
  const conversion: Conversion = {
    document,
    config,
    notes,
    argument(wanted, schema, isRequired) {
      const plain = /^[A-Za-z]\w{0,57}$/.test(wanted) ? wanted : toIdentifier(wanted);
      const name = freeName(plain, (taken) => Object.hasOwn(properties, taken));
      properties[name] = schema;
      if (isRequired) required.push(name);
      return `{{args.${name}${isRequired ? "" : "?"}}}`;
    },
  };
  addSecurity({ config, secrets }, { document, operation, server, notes });
  config.url =
    literal(server.origin + server.pathname.replace(/\/+$/, "")) + addParameters(found, conversion);
  addBody(resolve(document, operation.requestBody, notes), conversion);
  const answers = Object.entries(objectOf(operation.responses)).filter(([status]) => status.startsWith("2"));
  const types = answers.flatMap(([, answer]) =>
    Object.keys(objectOf(resolve(document, answer, new Set()).content)),
  );
  if (types.length > 0 && !types.some((type) => /json|\*/.test(type)))
    notes.add(`It answers with ${types[0]}, and a tool reads only JSON.`);
  if (operation.callbacks) notes.add("Its callbacks were left out.");
  if (operation.deprecated === true) notes.add("The document marks it as deprecated.");

  const texts = new Set([textOf(operation.summary), textOf(operation.description)].filter(Boolean));
  return {
    key,
    name: toIdentifier(textOf(operation.operationId) || `${method} ${path}`),
    description: [...texts].join("\n\n").slice(0, MAX_DESCRIPTION_LENGTH),
    json_schema:
      Object.keys(properties).length === 0
        ? {}
        : { type: "object", properties, ...(required.length > 0 && { required }) },
    config,
    secrets,
    notes: [...notes],
  };
}

/** Returns the path as a template. */
function addParameters({ path, pathItem, operation }: FoundOperation, conversion: Conversion): string {
  const { document, config, notes, argument } = conversion;
  // An operation's parameter replaces its path's.
  const parameters = new Map(
    [...listOf(pathItem.parameters), ...listOf(operation.parameters)]
      .map((parameter) => resolve(document, parameter, notes))
      .filter(({ name }) => textOf(name) !== "")
      .map((parameter) => [`${textOf(parameter.in)} ${textOf(parameter.name)}`, parameter]),
  );
  const schemaOf = (parameter: JsonObject = { schema: { type: "string" } }): JsonObject => {
    const description = textOf(parameter.description).slice(0, MAX_DESCRIPTION_LENGTH);
    const schema = parameter.schema ?? objectOf(Object.values(objectOf(parameter.content))[0]).schema;
    return { ...convertSchema(document, schema, notes), ...(description && { description }) };
  };
  const template = path.replace(/\{([^{}]+)\}|[{}\\]/g, (character, name?: string) =>
    name === undefined
      ? encodeURIComponent(character)
      : argument(name, schemaOf(parameters.get(`path ${name}`)), true),
  );

  for (const parameter of parameters.values()) {
    const [name, place] = [textOf(parameter.name), textOf(parameter.in)];
    const target = place === "query" ? config.query : config.headers;
    const isSet = Object.keys(target).some((known) => known.toLowerCase() === name.toLowerCase());
    if (place === "path" || isSet) continue;
    if (
      place !== "query" &&
      (place !== "header" || headerNameProblem(name) || /^(accept|content-type|authorization)$/i.test(name))
    ) {
      notes.add(`The ${place} parameter '${name}' was left out.`);
      continue;
    }
    let schema = schemaOf(parameter);
    const isRequired = parameter.required === true;
    const isExploded = parameter.explode ?? (place === "query" && (parameter.style ?? "form") === "form");
    if (
      place === "query" &&
      schema.properties &&
      parameter.schema &&
      (isExploded || parameter.style === "deepObject")
    ) {
      for (const [member, inner] of Object.entries(objectOf(schema.properties))) {
        const key = parameter.style === "deepObject" ? `${name}[${member}]` : member;
        setMember(
          target,
          key,
          argument(key, objectOf(inner), isRequired && listOf(schema.required).includes(member)),
        );
      }
      continue;
    }
    if (schema.type === "array" && !isExploded) {
      const separator = { spaceDelimited: "spaces", pipeDelimited: "|" }[textOf(parameter.style)] ?? "commas";
      const choices = listOf(objectOf(schema.items).enum)
        .map((choice) => JSON.stringify(choice))
        .join(", ");
      const description = `${textOf(schema.description)} Values separated by ${separator}${choices && `, from ${choices}`}.`;
      schema = { type: "string", description: description.trim() };
    } else if (parameter.schema && (schema.type === "object" || parameter.style === "deepObject"))
      notes.add(`An object in the parameter '${name}' is sent as JSON, not in the document's style.`);
    setMember(target, name, argument(name, schema, isRequired));
  }
  return template;
}

function addBody(requestBody: JsonObject, { document, config, notes, argument }: Conversion): void {
  const content = objectOf(requestBody.content);
  const types = Object.keys(content);
  const type =
    types.find((one) => /[/+]json\b/.test(one)) ?? types.find((one) => one.includes("x-www-form-urlencoded"));
  if (type === undefined) {
    const problem = `Its body is ${types.join(" or ")}, and only JSON and forms are imported.`;
    if (types.length > 0 && requestBody.required === true) throw new ImportError(problem);
    if (types.length > 0) notes.add(problem);
    return;
  }
  const schema = convertSchema(document, objectOf(content[type]).schema, notes);
  const fields = Object.entries(objectOf(schema.properties));
  if (config.method === "GET" && fields.length === 0) return;
  if (type !== "application/json") config.headers["Content-Type"] = literal(type);
  const toField = ([name, inner]: [string, JsonValue]): [string, string] => {
    const token = argument(name, objectOf(inner), listOf(schema.required).includes(name));
    // A `?` would drop the null that clears the field, and a PATCH leaves out an omitted argument without it.
    const mayClear = config.method === "PATCH" && listOf(objectOf(inner).type).includes("null");
    return [name, mayClear ? token.replace("?", "") : token];
  };
  config.body =
    fields.length > 0 && !schema.anyOf
      ? Object.fromEntries(fields.map(toField))
      : argument("body", schema, requestBody.required === true);
}
