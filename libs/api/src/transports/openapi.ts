import type { AnyTRPCRouter } from "@trpc/server";
import { router as toRouter, unguarded } from "../trpc.ts";
import { listRoutes, type Route } from "./list-routes.ts";

const ERROR_SCHEMA = {
  type: "object",
  required: ["code", "message"],
  properties: {
    code: { type: "string", description: "Such as `BAD_REQUEST`, `NOT_FOUND` or `CONFLICT`." },
    message: { type: "string" },
    issues: { type: "array", items: { $ref: "#/components/schemas/Finding" } },
  },
};

const ERROR_RESPONSE = {
  description: "A refusal (4xx) or a fault of the server (5xx).",
  content: { "application/json": { schema: { $ref: "#/components/schemas/Error" } } },
};

const IDEMPOTENCY_KEY = {
  in: "header",
  name: "Idempotency-Key",
  description: "For 24 hours, a repeat with this key gets the first answer and does not act again.",
  schema: { type: "string", minLength: 1, maxLength: 256 },
};

const EVENT_STREAM = {
  schema: {
    type: "string",
    description: "Server-sent events. The last is `result`, with the JSON answer, or `error`.",
  },
};

interface Operation {
  parameters?: object[];
  requestBody?: { required?: boolean };
  responses: Record<string, { content?: object }>;
}

/** The generator is loaded at the first request for the document, which keeps it out of the server's start. */
export async function toOpenApi(router: AnyTRPCRouter): Promise<object> {
  const { generateOpenApiDocument } = await import("trpc-to-openapi");
  const routes = listRoutes(router);
  // It reads the schemas from procedures, and those that are served leave parsing to their routes.
  const described = routes.map((route) => [
    route.name,
    unguarded
      .meta(route)
      .input(route.declaredInput)
      .output(route.output)
      [route.type](() => {}),
  ]);
  const describedRouter: AnyTRPCRouter = toRouter(Object.fromEntries(described));
  const document = generateOpenApiDocument(describedRouter, {
    title: "Patchbay",
    version: "1",
    baseUrl: "/",
  });
  for (const route of routes) {
    const operations = document.paths?.[route.path] as Record<string, Operation>;
    const operation = operations[route.method.toLowerCase()];
    if (operation) describeOurRest(operation, route);
  }
  const schemas = Object.entries(document.components?.schemas ?? {}).filter(
    ([name]) => !name.startsWith("error."),
  );
  const components = {
    ...document.components,
    schemas: { ...Object.fromEntries(schemas), Error: ERROR_SCHEMA },
  };
  return { ...document, components };
}

/** The generator describes its own REST adapter. This puts in what our transport does instead. */
function describeOurRest(operation: Operation, route: Route): void {
  const success = operation.responses[200] ?? {};
  if (route.streams) success.content = { ...success.content, "text/event-stream": EVENT_STREAM };
  operation.responses = { 200: success, default: ERROR_RESPONSE };
  if (route.method === "POST") operation.parameters = [...(operation.parameters ?? []), IDEMPOTENCY_KEY];
  if (operation.requestBody) {
    operation.requestBody.required = Object.entries(route.input.shape).some(
      ([name, field]) => !route.pathParameters.includes(name) && !field.safeParse(undefined).success,
    );
  }
}
