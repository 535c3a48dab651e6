import {
  createBatch,
  getBatch,
  getResultsCsv,
  listBatches,
  listRecipients,
  readRecipients,
  steerBatch,
} from "@patchbay/channels";
import {
  batchInputSchema,
  batchSchema,
  byIdSchema,
  csvDelimiterSchema,
  pageInputSchema,
  pageSchema,
  recipientFilterSchema,
  recipientSchema,
  recipientSourceSchema,
  recipientsPreviewSchema,
} from "@patchbay/definitions";
import { z } from "zod";
import { route } from "../route.ts";

const PREVIEWED_RECIPIENTS = 20;

const steer = (verb: string, status: Parameters<typeof steerBatch>[2], summary: string) =>
  route(`POST /v1/calls/batches/{id}/${verb}`, { summary, role: "editor" })
    .input(byIdSchema)
    .output(batchSchema)
    .mutation(({ services, workspaceId }, { id }) => steerBatch(services.calls, { workspaceId, id }, status));

export const batchesRouter = {
  create: route("POST /v1/calls/batches", {
    summary: "Start calling a list of people",
    role: "editor",
    takesUploads: true,
  })
    .input(batchInputSchema)
    .output(batchSchema)
    .mutation(({ services, workspaceId }, input) => createBatch(services.calls, workspaceId, input)),

  preview: route("POST /v1/calls/batches/preview", {
    summary: "Check a list of people, and call nobody",
    role: "editor",
    takesUploads: true,
  })
    .input(recipientSourceSchema)
    .output(recipientsPreviewSchema)
    .mutation(async (_, input) => {
      const { recipients, problems } = await readRecipients(input);
      return { total: recipients.length, first: recipients.slice(0, PREVIEWED_RECIPIENTS), problems };
    }),

  list: route("GET /v1/calls/batches", { summary: "List batches", role: "viewer" })
    .input(pageInputSchema.prefault({}))
    .output(pageSchema(batchSchema))
    .query(({ services, workspaceId }, input) => listBatches(services.calls, workspaceId, input)),

  get: route("GET /v1/calls/batches/{id}", { summary: "Read a batch, with its progress", role: "viewer" })
    .input(byIdSchema)
    .output(batchSchema)
    .query(({ services, workspaceId }, { id }) => getBatch(services.calls, { workspaceId, id })),

  listRecipients: route("GET /v1/calls/batches/{id}/recipients", {
    summary: "List a batch's recipients, in their order",
    role: "viewer",
  })
    .input(byIdSchema.extend(recipientFilterSchema.shape))
    .output(pageSchema(recipientSchema))
    .query(({ services, workspaceId }, { id, ...page }) =>
      listRecipients(services.calls, { workspaceId, id }, page),
    ),

  getResults: route("GET /v1/calls/batches/{id}/results", {
    summary: "Get a batch's outcomes as CSV; send `Accept: text/csv` for the file itself",
    role: "viewer",
  })
    .input(
      byIdSchema.extend({ delimiter: csvDelimiterSchema.optional().describe("By default, the batch's.") }),
    )
    .output(z.object({ csv: z.string() }))
    .query(async ({ services, workspaceId }, { id, delimiter }) => ({
      csv: await getResultsCsv(services.calls, { workspaceId, id }, delimiter),
    })),

  pause: steer("pause", "paused", "Place no more of a batch's calls for now"),
  resume: steer("resume", "running", "Go on with a paused batch"),
  cancel: steer("cancel", "cancelled", "Place no more of a batch's calls"),
};
