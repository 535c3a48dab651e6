import {
  curlImportSchema,
  importResultSchema,
  openApiDocumentSchema,
  openApiImportSchema,
  openApiListingSchema,
} from "@patchbay/definitions";
import { route } from "../route.ts";

export const importsRouter = {
  curl: route("POST /v1/imports/curl", { summary: "Make a draft of a cURL command", role: "editor" })
    .input(curlImportSchema)
    .output(importResultSchema)
    .mutation((ctx, input) => ctx.services.imports.curl(ctx, input)),

  // It changes nothing, so there is no answer to keep.
  listOperations: route("POST /v1/imports/openapi/operations", {
    summary: "List the operations of an OpenAPI document",
    role: "editor",
    takesUploads: true,
    ownsIdempotency: true,
  })
    .input(openApiDocumentSchema)
    .output(openApiListingSchema)
    .mutation(({ services }, input) => services.imports.listOperations(input.document)),

  openApi: route("POST /v1/imports/openapi", {
    summary: "Make a draft of each chosen operation of an OpenAPI document",
    role: "editor",
    takesUploads: true,
  })
    .input(openApiImportSchema)
    .output(importResultSchema)
    .mutation((ctx, input) => ctx.services.imports.openApi(ctx, input)),
};
