import { roleSchema, workspaceNameSchema, workspaceSchema } from "@patchbay/definitions";
import { z } from "zod";
import { route } from "../trpc.ts";

export const workspaceRouter = {
  get: route("GET /v1/workspace", { summary: "Read your workspace, and your role in it", role: "viewer" })
    .input(z.strictObject({}).prefault({}))
    .output(
      workspaceSchema.extend({
        role: roleSchema,
        public_url: z.string().describe("Where carriers and platforms reach this server."),
      }),
    )
    .query(async ({ ctx: { services, principal } }) => ({
      ...(await services.catalog.workspaces.get(principal.workspaceId)),
      role: principal.role,
      public_url: services.calls.publicUrl(),
    })),

  update: route("PATCH /v1/workspace", { summary: "Rename your workspace", role: "admin" })
    .input(z.strictObject({ name: workspaceNameSchema }))
    .output(workspaceSchema)
    .mutation(({ ctx, input }) =>
      ctx.services.catalog.workspaces.rename(ctx.principal.workspaceId, input.name),
    ),
};
