import { impactInputSchema, impactSchema, livePartSchema } from "@patchbay/definitions";
import { z } from "zod";
import { route } from "../route.ts";

export const impactRouter = {
  preview: route("POST /v1/impact", {
    summary: "Say what some changes would affect, without making them",
    role: "editor",
    takesUploads: true,
  })
    .input(impactInputSchema)
    .output(impactSchema)
    .mutation(({ services, workspaceId }, { changes }) =>
      services.catalog.wiring.preview(workspaceId, changes),
    ),

  listProblems: route("GET /v1/impact/problems", {
    summary: "List what is live but cannot work, and why",
    role: "viewer",
  })
    .input(z.strictObject({}).prefault({}))
    .output(z.object({ problems: z.array(livePartSchema) }))
    .query(async ({ services, workspaceId }) => ({
      problems: await services.catalog.wiring.listProblems(workspaceId),
    })),
};
