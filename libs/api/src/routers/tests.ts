import { getRun } from "@patchbay/calls";
import {
  byIdSchema,
  deletedSchema,
  idSchema,
  newSavedTestSchema,
  pageInputSchema,
  pageSchema,
  revisionSchema,
  savedTestSchema,
  savedTestSummarySchema,
  testCaseSchema,
  testNameSchema,
  testReportSchema,
} from "@patchbay/definitions";
import { route } from "../route.ts";

const byTestSchema = byIdSchema.extend({ test_id: idSchema });

export const testsRouter = {
  saveRun: route("POST /v1/runs/{id}/save-as-test", {
    summary: "Save a run as a test of its tool",
    role: "editor",
  })
    .input(byIdSchema.extend({ name: testNameSchema.optional() }))
    .output(newSavedTestSchema)
    .mutation(({ services, workspaceId }, input) =>
      services.catalog.tests.saveRun(workspaceId, input, (id) => getRun(services.calls, workspaceId, id)),
    ),

  put: route("POST /v1/tools/{id}/tests", {
    summary: "Create a test, or replace the one of that name",
    role: "editor",
  })
    .input(byIdSchema.extend(testCaseSchema.shape))
    .output(savedTestSummarySchema)
    .mutation(({ services, workspaceId }, input) => services.catalog.tests.put(workspaceId, input)),

  list: route("GET /v1/tools/{id}/tests", { summary: "List the saved tests of a tool", role: "viewer" })
    .input(byIdSchema.extend(pageInputSchema.shape))
    .output(pageSchema(savedTestSchema))
    .query(({ services, workspaceId }, input) => services.catalog.tests.list(workspaceId, input)),

  // It changes nothing, and a stored answer would keep a person's data past their erasure.
  run: route("POST /v1/tools/{id}/tests/run", {
    summary: "Replay the tests of a tool against its draft",
    role: "viewer",
    ownsIdempotency: true,
  })
    .input(byIdSchema)
    .output(testReportSchema)
    .mutation(({ services, workspaceId }, input) => services.catalog.tests.run(workspaceId, input.id)),

  accept: route("POST /v1/tools/{id}/tests/{test_id}/accept", {
    summary: "Make a test expect what the draft gives",
    role: "editor",
  })
    .input(byTestSchema.extend({ revision: revisionSchema.optional() }))
    .output(savedTestSummarySchema)
    .mutation(({ services, workspaceId }, input) => services.catalog.tests.accept(workspaceId, input)),

  rename: route("PATCH /v1/tools/{id}/tests/{test_id}", { summary: "Rename a test", role: "editor" })
    .input(byTestSchema.extend({ name: testNameSchema }))
    .output(savedTestSummarySchema)
    .mutation(({ services, workspaceId }, input) => services.catalog.tests.rename(workspaceId, input)),

  delete: route("DELETE /v1/tools/{id}/tests/{test_id}", { summary: "Delete a test", role: "editor" })
    .input(byTestSchema)
    .output(deletedSchema)
    .mutation(async ({ services, workspaceId }, input) => {
      await services.catalog.tests.delete(workspaceId, input);
      return { id: input.test_id, deleted: true as const };
    }),
};
