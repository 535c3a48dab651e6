import { getRun } from "@patchbay/calls";
import { byIdSchema, runSchema } from "@patchbay/definitions";
import { route } from "../trpc.ts";

export const runsRouter = {
  get: route("GET /v1/runs/{id}", { summary: "Read a run, with its trace", role: "viewer" })
    .input(byIdSchema)
    .output(runSchema)
    .query(({ ctx, input }) => getRun(ctx.services.calls, ctx.principal.workspaceId, input.id)),
};
