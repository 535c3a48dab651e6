import {
  auditEntrySchema,
  pageInputSchema,
  pageSchema,
  retentionSchema,
  roleSchema,
  workspaceNameSchema,
  workspaceSchema,
} from "@patchbay/definitions";
import { z } from "zod";
import { route } from "../route.ts";

export const workspaceRouter = {
  get: route("GET /v1/workspace", { summary: "Read your workspace, and your role in it", role: "viewer" })
    .input(z.strictObject({}).prefault({}))
    .output(
      workspaceSchema.extend({
        role: roleSchema,
        public_url: z.string().describe("Where carriers and platforms reach this server."),
      }),
    )
    .query(async ({ services, workspaceId, role }) => ({
      ...(await services.accounts.workspaces.get(workspaceId)),
      role,
      public_url: services.calls.publicUrl(),
    })),

  update: route("PATCH /v1/workspace", { summary: "Rename your workspace", role: "admin", audited: true })
    .input(z.strictObject({ name: workspaceNameSchema }))
    .output(workspaceSchema)
    .mutation(({ services, workspaceId, commit }, input) =>
      services.accounts.workspaces.rename(workspaceId, input.name, commit),
    ),

  getRetention: route("GET /v1/workspace/retention", {
    summary: "Read how long traces and transcripts are kept",
    role: "viewer",
  })
    .input(z.strictObject({}).prefault({}))
    .output(retentionSchema)
    .query(({ services, workspaceId }) => services.accounts.workspaces.getRetention(workspaceId)),

  updateRetention: route("PATCH /v1/workspace/retention", {
    summary: "Set how long traces and transcripts are kept",
    role: "admin",
    audited: true,
  })
    .input(z.strictObject(retentionSchema.partial().shape))
    .output(retentionSchema)
    .mutation(({ services, workspaceId, commit }, input) =>
      services.accounts.workspaces.setRetention(workspaceId, input, commit),
    ),

  listAudit: route("GET /v1/workspace/audit", {
    summary: "List who published, rolled back, or changed a secret or a key",
    role: "admin",
  })
    .input(pageInputSchema.prefault({}))
    .output(pageSchema(auditEntrySchema))
    .query(({ services, workspaceId }, input) => services.catalog.audit.list(workspaceId, input)),
};
