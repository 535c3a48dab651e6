import {
  apiKeyInputSchema,
  apiKeySchema,
  byIdSchema,
  createdApiKeySchema,
  pageInputSchema,
  pageSchema,
} from "@patchbay/definitions";
import { route } from "../route.ts";

export const keysRouter = {
  create: route("POST /v1/keys", { summary: "Create an API key", role: "admin" })
    .input(apiKeyInputSchema)
    .output(createdApiKeySchema)
    .mutation(({ ctx, input }) =>
      ctx.services.catalog.keys.create(ctx.principal.workspaceId, input, ctx.commit),
    ),

  list: route("GET /v1/keys", { summary: "List API keys, revoked ones too", role: "admin" })
    .input(pageInputSchema.prefault({}))
    .output(pageSchema(apiKeySchema))
    .query(({ ctx, input }) => ctx.services.catalog.keys.list(ctx.principal.workspaceId, input)),

  revoke: route("DELETE /v1/keys/{id}", { summary: "Revoke an API key", role: "admin" })
    .input(byIdSchema)
    .output(apiKeySchema)
    .mutation(({ ctx, input }) =>
      ctx.services.catalog.keys.revoke(ctx.principal.workspaceId, input.id, ctx.commit),
    ),
};
