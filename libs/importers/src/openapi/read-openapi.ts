import type { ImportResult, OpenApiImport, OpenApiListing } from "@patchbay/definitions";
import { ImportError, type ImportedTool } from "../imported-tool.ts";
import { convertOperation, type FoundOperation } from "./convert-operation.ts";
import { objectOf, parseDocument, resolve, serverOf, textOf } from "./document.ts";

const METHODS = new Set(["get", "put", "post", "delete", "patch", "head", "options", "trace"]);

/** Without `operations`, the document is only listed. */
export type OpenApiJob = Pick<OpenApiImport, "document"> & Partial<OpenApiImport>;

export interface OpenApiReading {
  listing: OpenApiListing;
  tools: ImportedTool[];
  skipped: ImportResult["skipped"];
}

export type OpenApiAnswer = OpenApiReading | { refusal: string };

export function readOpenApi(job: OpenApiJob): OpenApiAnswer {
  try {
    return read(job);
  } catch (error) {
    if (error instanceof ImportError) return { refusal: error.message };
    throw error;
  }
}

function read({ document: text, operations: wanted = [], server_url }: OpenApiJob): OpenApiReading {
  const document = parseDocument(text);
  const notes = new Set<string>();
  const found = Object.entries(objectOf(document.paths)).flatMap(([path, item]): FoundOperation[] => {
    if (!path.startsWith("/")) return [];
    const pathItem = resolve(document, item, notes);
    return Object.keys(pathItem)
      .filter((name) => METHODS.has(name))
      .map((name) => {
        const method = name.toUpperCase();
        return {
          key: `${method} ${path}`,
          method,
          path,
          pathItem,
          operation: resolve(document, pathItem[name], notes),
        };
      });
  });
  if (document.webhooks) notes.add("The document's webhooks are requests to you, so they make no tools.");

  const chosen = wanted.map((name) => {
    const match = found.find(({ key, operation }) => key === name || operation.operationId === name);
    if (!match) throw new ImportError(`The document has no operation '${name}'.`);
    return match;
  });
  const tools: ImportedTool[] = [];
  const skipped: OpenApiReading["skipped"] = [];
  for (const operation of new Set(chosen)) {
    try {
      tools.push(convertOperation(document, operation, server_url));
    } catch (error) {
      if (!(error instanceof ImportError)) throw error;
      skipped.push({ key: operation.key, reason: error.message });
    }
  }
  const operations = found.map(({ key, operation }) => ({
    key,
    operation_id: textOf(operation.operationId) || null,
    summary: (textOf(operation.summary) || textOf(operation.description)).slice(0, 200),
  }));
  const title = textOf(objectOf(document.info).title);
  return {
    listing: { title, server_url: serverOf(document), operations, notes: [...notes] },
    tools,
    skipped,
  };
}
