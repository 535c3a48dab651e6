import { describePlatforms } from "@patchbay/platforms";
import {
  agentDefinitionSchema,
  agentPatchSchema,
  agentSchema,
  agentVersionSchema,
  byIdSchema,
  idSchema,
  pageSchema,
  platformSetupSchema,
  publicationSchema,
  revisionSchema,
} from "@patchbay/definitions";
import { z } from "zod";
import { route } from "../route.ts";
import { byVersionSchema, listByNameSchema, versionedProcedures } from "./versioned-procedures.ts";

export const agentsRouter = {
  create: route("POST /v1/agents", { summary: "Create an agent, as a draft", role: "editor" })
    .input(agentDefinitionSchema)
    .output(agentSchema)
    .mutation(({ ctx, input }) => ctx.services.catalog.agents.create(ctx.principal.workspaceId, input)),

  list: route("GET /v1/agents", { summary: "List agents", role: "viewer" })
    .input(listByNameSchema)
    .output(pageSchema(agentSchema))
    .query(({ ctx, input }) => ctx.services.catalog.agents.list(ctx.principal.workspaceId, input)),

  get: route("GET /v1/agents/{id}", { summary: "Read an agent, with its draft", role: "viewer" })
    .input(byIdSchema)
    .output(agentSchema)
    .query(({ ctx, input }) => ctx.services.catalog.agents.get(ctx.principal.workspaceId, input.id)),

  update: route("PATCH /v1/agents/{id}", {
    summary: "Replace fields of the draft of an agent",
    role: "editor",
  })
    .input(byIdSchema.extend({ ...agentPatchSchema.shape, revision: revisionSchema.optional() }))
    .output(agentSchema)
    .mutation(({ ctx, input }) => ctx.services.catalog.agents.update(ctx.principal.workspaceId, input)),

  ...versionedProcedures("agents"),

  updatePin: route("POST /v1/agents/{id}/pins", {
    summary: "Publish an agent's live version again, with the live version of one of its tools",
    role: "editor",
  })
    .input(byIdSchema.extend({ tool_id: idSchema.describe("The other tools keep their versions.") }))
    .output(publicationSchema)
    .mutation(({ ctx, input }) =>
      ctx.services.catalog.agents.updatePin(ctx.principal.workspaceId, input.id, input.tool_id, ctx.commit),
    ),

  getPlatforms: route("GET /v1/agents/{id}/platforms", {
    summary: "Get the URLs and settings by which other platforms use an agent",
    role: "viewer",
  })
    .input(byIdSchema)
    .output(z.object({ platforms: z.array(platformSetupSchema) }))
    .query(async ({ ctx, input }) => ({
      platforms: await describePlatforms({
        context: ctx.services.calls,
        workspaceId: ctx.principal.workspaceId,
        agentId: input.id,
      }),
    })),

  getVersion: route("GET /v1/agents/{id}/versions/{version}", {
    summary: "Read a version of an agent",
    role: "viewer",
  })
    .input(byVersionSchema)
    .output(agentVersionSchema)
    .query(({ ctx, input }) =>
      ctx.services.catalog.agents.getVersion(ctx.principal.workspaceId, input.id, input.version),
    ),

  rollback: route("POST /v1/agents/{id}/rollback", {
    summary: "Make another version of an agent the live one",
    role: "editor",
  })
    .input(byVersionSchema)
    .output(agentSchema)
    .mutation(({ ctx, input }) =>
      ctx.services.catalog.agents.rollback(ctx.principal.workspaceId, input.id, input.version, ctx.commit),
    ),
};
