import { z } from "zod";
import { secondsSchema, templateSchema, templateValueSchema } from "../common-schemas.ts";
import { isFull } from "../patchbay-error.ts";
import { resultFields } from "./operation-fields.ts";

export const HTTP_METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"] as const;

const CLIENT_HEADERS = new Set([
  "host",
  "content-length",
  "transfer-encoding",
  "connection",
  "keep-alive",
  "upgrade",
  "expect",
]);

/** Why an author may not send a header of this name, if there is a reason. */
export function headerNameProblem(name: string): string | undefined {
  if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name)) return `'${name}' is not a valid header name.`;
  return CLIENT_HEADERS.has(name.toLowerCase())
    ? `The '${name}' header belongs to the HTTP client and cannot be set.`
    : undefined;
}

const headersSchema = z.record(z.string(), templateSchema).superRefine((headers, context) => {
  const seen = new Set<string>();
  for (const name of Object.keys(headers)) {
    if (isFull(context)) return;
    const message = seen.has(name.toLowerCase())
      ? `The '${name}' header is set twice.`
      : headerNameProblem(name);
    if (message) context.addIssue({ code: "custom", path: [name], message });
    seen.add(name.toLowerCase());
  }
});

export const basicAuthSchema = z.strictObject({
  type: z.literal("basic"),
  username: templateSchema.describe("Templated."),
  password: templateSchema.describe("Templated. The encoded pair is masked like a secret."),
});

export const oauth2AuthSchema = z.strictObject({
  type: z.literal("oauth2"),
  token_url: templateSchema.describe("Where to get a token with the client credentials grant."),
  client_id: templateSchema.describe("Templated."),
  client_secret: templateSchema.describe("Templated; normally a secret."),
  scope: templateSchema.optional().describe("The scopes to ask for, separated by spaces."),
  send_in: z
    .enum(["header", "body"])
    .default("header")
    .describe("Sends the credentials as Basic authentication or as form fields."),
});

export const httpConfigSchema = z.strictObject({
  method: z.enum(HTTP_METHODS).describe("Not templated."),
  url: templateSchema.min(1).describe("An `http` or `https` URL. Templated."),
  headers: headersSchema.default({}).describe("Sent in this order and letter case. Values are templated."),
  query: z
    .record(z.string(), templateSchema)
    .default({})
    .describe("Added after the URL's own query. Values are templated."),
  body: templateValueSchema
    .default(null)
    .describe("Templated at every depth. A string is sent as it is, any other value as JSON or as a form."),
  timeout: secondsSchema(20, 120).describe("Seconds for the whole exchange, from DNS to the last byte."),
  accept_status: z
    .array(z.int().min(100).max(599))
    .optional()
    .describe("Statuses that are answers rather than failures, such as 404."),
  follow_redirects: z
    .boolean()
    .optional()
    .describe("Follows up to 5 redirects. Credentials stay with the first origin."),
  read_only: z
    .boolean()
    .optional()
    .describe(
      "Whether the request changes nothing, as a search by `POST` does. By default only a `GET` is taken to.",
    ),
  retry: z
    .strictObject({ attempts: z.int().min(1).max(3).describe("Tries in all.") })
    .optional()
    .describe(
      "Tries again after a connection error, 429, 502, 503 or 504. A write needs an `Idempotency-Key` header.",
    ),
  auth: z
    .discriminatedUnion("type", [basicAuthSchema, oauth2AuthSchema])
    .optional()
    .describe("Basic authentication, or OAuth2 client credentials."),
});
export type HttpConfig = z.output<typeof httpConfigSchema>;

export const httpOperationSchema = z
  .strictObject({ kind: z.literal("http"), config: httpConfigSchema, ...resultFields })
  .describe("Calls a JSON API.");

/** Whether a request may change something. */
export function isWrite({ method, read_only }: { method: string; read_only?: boolean | undefined }): boolean {
  return !(read_only ?? ["GET", "HEAD", "OPTIONS"].includes(method));
}

/** With one, the endpoint can take a write twice and act once. */
export function hasIdempotencyKey(headerNames: string[]): boolean {
  return headerNames.some((name) => name.toLowerCase() === "idempotency-key");
}
