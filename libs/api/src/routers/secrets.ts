import {
  idSchema,
  listedSecretSchema,
  pageInputSchema,
  pageSchema,
  secretInputSchema,
  secretPatchSchema,
  secretSchema,
} from "@patchbay/definitions";
import { z } from "zod";
import { route } from "../route.ts";

export const secretsRouter = {
  put: route("POST /v1/secrets", {
    summary: "Create a secret, or replace its value",
    role: "admin",
    audited: true,
  })
    .input(secretInputSchema)
    .output(secretSchema)
    .mutation(({ services, workspaceId, commit }, input) =>
      services.catalog.secrets.put(workspaceId, input, commit),
    ),

  update: route("PATCH /v1/secrets/{name}", {
    summary: "Change a secret's allowed hosts, and keep its value",
    role: "admin",
    audited: true,
  })
    .input(secretPatchSchema)
    .output(secretSchema)
    .mutation(({ services, workspaceId, commit }, input) =>
      services.catalog.secrets.update(workspaceId, input, commit),
    ),

  // Editors write the tools that name secrets, so they may see the names.
  list: route("GET /v1/secrets", { summary: "List the secrets' names, and what uses each", role: "editor" })
    .input(pageInputSchema.prefault({}))
    .output(pageSchema(listedSecretSchema))
    .query(({ services, workspaceId }, input) => services.catalog.secrets.list(workspaceId, input)),

  delete: route("DELETE /v1/secrets/{name}", {
    summary: "Delete a secret, even one in use",
    role: "admin",
    audited: true,
  })
    .input(z.strictObject({ name: idSchema }))
    .output(z.object({ name: z.string(), deleted: z.literal(true) }))
    .mutation(async ({ services, workspaceId, commit }, { name }) => {
      await services.catalog.secrets.delete(workspaceId, name, commit);
      return { name, deleted: true as const };
    }),
};
