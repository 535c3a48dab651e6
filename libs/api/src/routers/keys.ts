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
  create: route("POST /v1/keys", { summary: "Create an API key", role: "admin", audited: true })
    .input(apiKeyInputSchema)
    .output(createdApiKeySchema)
    .mutation(({ services, workspaceId, commit }, input) =>
      services.accounts.keys.create(workspaceId, input, commit),
    ),

  list: route("GET /v1/keys", { summary: "List API keys, revoked ones too", role: "admin" })
    .input(pageInputSchema.prefault({}))
    .output(pageSchema(apiKeySchema))
    .query(({ services, workspaceId }, input) => services.accounts.keys.list(workspaceId, input)),

  revoke: route("DELETE /v1/keys/{id}", { summary: "Revoke an API key", role: "admin", audited: true })
    .input(byIdSchema)
    .output(apiKeySchema)
    .mutation(({ services, workspaceId, commit }, input) =>
      services.accounts.keys.revoke(workspaceId, input.id, commit),
    ),
};
