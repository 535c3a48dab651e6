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
    .mutation(({ services, workspaceId }, input) => services.catalog.agents.create(workspaceId, input)),

  list: route("GET /v1/agents", { summary: "List agents", role: "viewer" })
    .input(listByNameSchema)
    .output(pageSchema(agentSchema))
    .query(({ services, workspaceId }, input) => services.catalog.agents.list(workspaceId, input)),

  get: route("GET /v1/agents/{id}", { summary: "Read an agent, with its draft", role: "viewer" })
    .input(byIdSchema)
    .output(agentSchema)
    .query(({ services, workspaceId }, input) => services.catalog.agents.get(workspaceId, input.id)),

  update: route("PATCH /v1/agents/{id}", {
    summary: "Replace fields of the draft of an agent",
    role: "editor",
  })
    .input(byIdSchema.extend({ ...agentPatchSchema.shape, revision: revisionSchema.optional() }))
    .output(agentSchema)
    .mutation(({ services, workspaceId }, input) => services.catalog.agents.update(workspaceId, input)),

  duplicate: route("POST /v1/agents/{id}/duplicate", {
    summary: "Copy the draft of an agent, under a name that is free",
    role: "editor",
  })
    .input(byIdSchema)
    .output(agentSchema)
    .mutation(({ services, workspaceId }, input) => services.catalog.agents.duplicate(workspaceId, input.id)),

  ...versionedProcedures("agents"),

  updatePin: route("POST /v1/agents/{id}/pins", {
    summary: "Publish an agent's live version again, with the live version of one of its tools",
    role: "editor",
    audited: true,
  })
    .input(byIdSchema.extend({ tool_id: idSchema.describe("The other tools keep their versions.") }))
    .output(publicationSchema)
    .mutation(({ services, workspaceId, commit }, input) =>
      services.catalog.agents.updatePin(workspaceId, input.id, input.tool_id, commit),
    ),

  getPlatforms: route("GET /v1/agents/{id}/platforms", {
    summary: "Get the URLs and settings by which other platforms use an agent",
    role: "viewer",
  })
    .input(byIdSchema)
    .output(z.object({ platforms: z.array(platformSetupSchema) }))
    .query(async ({ services, workspaceId }, input) => ({
      platforms: await describePlatforms({
        context: services.calls,
        workspaceId,
        agentId: input.id,
      }),
    })),

  getVersion: route("GET /v1/agents/{id}/versions/{version}", {
    summary: "Read a version of an agent",
    role: "viewer",
  })
    .input(byVersionSchema)
    .output(agentVersionSchema)
    .query(({ services, workspaceId }, input) =>
      services.catalog.agents.getVersion(workspaceId, input.id, input.version),
    ),

  rollback: route("POST /v1/agents/{id}/rollback", {
    summary: "Make another version of an agent the live one",
    role: "editor",
    audited: true,
  })
    .input(byVersionSchema)
    .output(agentSchema)
    .mutation(({ services, workspaceId, commit }, input) =>
      services.catalog.agents.rollback(workspaceId, input.id, input.version, commit),
    ),
};
