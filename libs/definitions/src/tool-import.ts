import { z } from "zod";
import { identifierSchema } from "./common-schemas.ts";
import { MAX_IMPORTED_OPERATIONS } from "./limits.ts";

export const curlImportSchema = z.strictObject({
  command: z.string().min(1).max(200_000).describe("One cURL command, quoted for bash, cmd or PowerShell."),
  name: identifierSchema.optional().describe("The tool's name. By default it is made from the request."),
});
export type CurlImport = z.output<typeof curlImportSchema>;

export const openApiDocumentSchema = z.strictObject({
  document: z.string().min(1).describe("The text of an OpenAPI 3.0 or 3.1 document, in JSON or YAML."),
});

export const openApiImportSchema = openApiDocumentSchema.extend({
  operations: z
    .array(z.string())
    .min(1)
    .max(MAX_IMPORTED_OPERATIONS)
    .describe("Each is a `key` such as `GET /pets`, or an `operationId`."),
  server_url: z
    .url({ protocol: /^https?$/ })
    .optional()
    .describe("In place of the document's first server."),
});
export type OpenApiImport = z.output<typeof openApiImportSchema>;

export const openApiListingSchema = z.object({
  title: z.string(),
  server_url: z.string().nullable().describe("Null if the document names no absolute one."),
  operations: z.array(
    z.object({ key: z.string(), operation_id: z.string().nullable(), summary: z.string() }),
  ),
  notes: z.array(z.string()).describe("What could not be listed."),
});
export type OpenApiListing = z.output<typeof openApiListingSchema>;

export const importResultSchema = z.object({
  tools: z
    .array(z.object({ id: z.string(), name: z.string(), notes: z.array(z.string()) }))
    .describe("The new drafts. `notes` lists what each leaves out."),
  secrets: z
    .array(
      z.object({
        name: z.string(),
        allowed_hosts: z.array(z.string()),
        stored: z.boolean(),
        reused: z.boolean(),
      }),
    )
    .describe(
      "What the drafts read. One that is not `stored` is for an admin to create. One that is `reused` was there before.",
    ),
  skipped: z.array(z.object({ key: z.string(), reason: z.string() })).describe("Operations with no draft."),
});
export type ImportResult = z.output<typeof importResultSchema>;

/** Text that was copied from documentation or a chat often comes in a Markdown fence. */
export function withoutFence(text: string): string {
  const trimmed = text.trim();
  return trimmed.startsWith("```") && trimmed.endsWith("```")
    ? trimmed.slice(trimmed.indexOf("\n") + 1, -3)
    : text;
}

/** For a place that takes either a command or a document. */
export function isOpenApi(text: string): boolean {
  return !/^(?:\s|#.*\n)*(?:\$ |> |PS.*?> )?\S*(?:curl(?:\.exe)?|invoke-\w+|\$session)\s/i.test(
    withoutFence(text).slice(0, 2000),
  );
}
