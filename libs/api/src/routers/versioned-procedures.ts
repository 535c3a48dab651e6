import {
  byIdSchema,
  deletedSchema,
  findingsSchema,
  idSchema,
  pageInputSchema,
  pageSchema,
  publicationSchema,
  publishInputSchema,
  versionNumberSchema,
  versionSummarySchema,
} from "@patchbay/definitions";
import { route } from "../route.ts";

export const listByNameSchema = pageInputSchema
  .extend({ name: idSchema.optional().describe("Only the one with exactly this name.") })
  .prefault({});

export const byVersionSchema = byIdSchema.extend({ version: versionNumberSchema });

/** The procedures whose input and output are the same for tools and for agents. */
// oxlint-disable-next-line typescript/explicit-module-boundary-types -- clients infer their types from this one
export function versionedProcedures(kind: "tools" | "agents") {
  const one = kind === "tools" ? "a tool" : "an agent";
  return {
    delete: route(`DELETE /v1/${kind}/{id}`, {
      summary:
        kind === "tools"
          ? "Delete a tool; pinned versions keep working"
          : "Delete an agent that no number, batch or live handoff leads to",
      role: "editor",
      audited: true,
    })
      .input(byIdSchema)
      .output(deletedSchema)
      .mutation(async ({ services, workspaceId, commit }, { id }) => {
        await services.catalog[kind].delete(workspaceId, id, commit);
        return { id, deleted: true as const };
      }),

    validate: route(`POST /v1/${kind}/{id}/validate`, {
      summary: `Check the draft of ${one}`,
      role: "viewer",
    })
      .input(byIdSchema)
      .output(findingsSchema)
      .mutation(({ services, workspaceId }, input) => services.catalog[kind].validate(workspaceId, input.id)),

    publish: route(`POST /v1/${kind}/{id}/publish`, {
      summary: `Publish the draft of ${one}, unless the live version is the same`,
      role: "editor",
      audited: true,
    })
      .input(publishInputSchema)
      .output(publicationSchema)
      .mutation(({ services, workspaceId, commit }, input) =>
        services.catalog[kind].publish(workspaceId, input, commit),
      ),

    listVersions: route(`GET /v1/${kind}/{id}/versions`, {
      summary: `List the versions of ${one}`,
      role: "viewer",
    })
      .input(byIdSchema.extend(pageInputSchema.shape))
      .output(pageSchema(versionSummarySchema))
      .query(({ services, workspaceId }, input) =>
        services.catalog[kind].listVersions(workspaceId, input.id, input),
      ),
  };
}
