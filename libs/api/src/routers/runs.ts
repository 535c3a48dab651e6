import { getRun, getRunStats, searchRuns } from "@patchbay/calls";
import {
  byIdSchema,
  pageSchema,
  runSchema,
  runSearchSchema,
  runStatsInputSchema,
  runStatsSchema,
  runSummarySchema,
} from "@patchbay/definitions";
import { route } from "../route.ts";

export const runsRouter = {
  list: route("GET /v1/runs", { summary: "List runs, live and test", role: "viewer" })
    .input(runSearchSchema.prefault({}))
    .output(pageSchema(runSummarySchema))
    .query(({ ctx, input }) => searchRuns(ctx.services.calls, ctx.principal.workspaceId, input)),

  stats: route("GET /v1/runs/stats", {
    summary: "Count live runs, failures and latencies, by period and by tool",
    role: "viewer",
  })
    .input(runStatsInputSchema.prefault({}))
    .output(runStatsSchema)
    .query(({ ctx, input }) => getRunStats(ctx.services.calls, ctx.principal.workspaceId, input)),

  get: route("GET /v1/runs/{id}", { summary: "Read a run, with its trace", role: "viewer" })
    .input(byIdSchema)
    .output(runSchema)
    .query(({ ctx, input }) => getRun(ctx.services.calls, ctx.principal.workspaceId, input.id)),
};
