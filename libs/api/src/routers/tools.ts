import { searchRuns, runDraft } from "@patchbay/calls";
import {
  agentSchema,
  byIdSchema,
  pageInputSchema,
  pageSchema,
  revisionSchema,
  runFilterSchema,
  runSummarySchema,
  testRunInputSchema,
  traceSchema,
  toolDefinitionSchema,
  toolPatchSchema,
  toolSchema,
  toolVersionSchema,
} from "@patchbay/definitions";
import { route } from "../route.ts";
import { byVersionSchema, listByNameSchema, versionedProcedures } from "./versioned-procedures.ts";

export const toolsRouter = {
  create: route("POST /v1/tools", { summary: "Create a tool, as a draft", role: "editor" })
    .input(toolDefinitionSchema)
    .output(toolSchema)
    .mutation(({ services, workspaceId }, input) => services.catalog.tools.create(workspaceId, input)),

  list: route("GET /v1/tools", { summary: "List tools", role: "viewer" })
    .input(listByNameSchema)
    .output(pageSchema(toolSchema))
    .query(({ services, workspaceId }, input) => services.catalog.tools.list(workspaceId, input)),

  get: route("GET /v1/tools/{id}", { summary: "Read a tool, with its draft", role: "viewer" })
    .input(byIdSchema)
    .output(toolSchema)
    .query(({ services, workspaceId }, input) => services.catalog.tools.get(workspaceId, input.id)),

  update: route("PATCH /v1/tools/{id}", { summary: "Replace fields of the draft of a tool", role: "editor" })
    .input(byIdSchema.extend({ ...toolPatchSchema.shape, revision: revisionSchema.optional() }))
    .output(toolSchema)
    .mutation(({ services, workspaceId }, input) => services.catalog.tools.update(workspaceId, input)),

  duplicate: route("POST /v1/tools/{id}/duplicate", {
    summary: "Copy the draft of a tool, under a name that is free",
    role: "editor",
  })
    .input(byIdSchema)
    .output(toolSchema)
    .mutation(({ services, workspaceId }, input) => services.catalog.tools.duplicate(workspaceId, input.id)),

  ...versionedProcedures("tools"),

  run: route("POST /v1/tools/{id}/run", { summary: "Make a test run of the draft of a tool", role: "editor" })
    .input(byIdSchema.extend({ ...testRunInputSchema.shape, revision: revisionSchema.optional() }))
    .output(traceSchema)
    .mutation(async ({ services, workspaceId }, { id, revision, ...input }) => {
      const draft = await services.catalog.tools.draft(workspaceId, id, revision);
      return runDraft(services.calls, { workspaceId, id, draft }, input);
    }),

  listRuns: route("GET /v1/tools/{id}/runs", {
    summary: "List the runs of a tool, live and test",
    role: "viewer",
  })
    .input(byIdSchema.extend(runFilterSchema.shape))
    .output(pageSchema(runSummarySchema))
    .query(async ({ services, workspaceId }, input) => {
      const { id } = await services.catalog.tools.get(workspaceId, input.id);
      return searchRuns(services.calls, workspaceId, { ...input, tool_id: id });
    }),

  getVersion: route("GET /v1/tools/{id}/versions/{version}", {
    summary: "Read a version of a tool",
    role: "viewer",
  })
    .input(byVersionSchema)
    .output(toolVersionSchema)
    .query(({ services, workspaceId }, input) =>
      services.catalog.tools.getVersion(workspaceId, input.id, input.version),
    ),

  rollback: route("POST /v1/tools/{id}/rollback", {
    summary: "Make another version of a tool the live one",
    role: "editor",
    audited: true,
  })
    .input(byVersionSchema)
    .output(toolSchema)
    .mutation(({ services, workspaceId, commit }, input) =>
      services.catalog.tools.rollback(workspaceId, input.id, input.version, commit),
    ),

  listAgents: route("GET /v1/tools/{id}/agents", {
    summary: "List the agents that use a tool",
    role: "viewer",
  })
    .input(byIdSchema.extend(pageInputSchema.shape))
    .output(pageSchema(agentSchema))
    .query(async ({ services, workspaceId }, input) => {
      const tool = await services.catalog.tools.get(workspaceId, input.id);
      return services.catalog.agents.listUsing(workspaceId, tool.id, input);
    }),
};
