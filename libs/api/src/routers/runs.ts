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
    .query(({ services, workspaceId }, input) => searchRuns(services.calls, workspaceId, input)),

  stats: route("GET /v1/runs/stats", {
    summary: "Count live runs, failures and latencies, by period and by tool",
    role: "viewer",
  })
    .input(runStatsInputSchema.prefault({}))
    .output(runStatsSchema)
    .query(({ services, workspaceId }, input) => getRunStats(services.calls, workspaceId, input)),

  get: route("GET /v1/runs/{id}", { summary: "Read a run, with its trace", role: "viewer" })
    .input(byIdSchema)
    .output(runSchema)
    .query(({ services, workspaceId }, input) => getRun(services.calls, workspaceId, input.id)),
};
