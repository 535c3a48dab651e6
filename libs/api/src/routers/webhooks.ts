import { notFound } from "@patchbay/catalog";
import { createWebhook } from "@patchbay/webhooks";
import {
  byIdSchema,
  createdWebhookSchema,
  deletedSchema,
  deliveryFilterSchema,
  deliverySchema,
  idSchema,
  pageInputSchema,
  pageSchema,
  webhookInputSchema,
  webhookPatchSchema,
  webhookSchema,
  type Webhook,
} from "@patchbay/definitions";
import * as store from "@patchbay/persistence";
import { route } from "../trpc.ts";

// For admins only: a webhook gets everyone's userdata, and its URL may be a credential.
const role = "admin";

async function requireWebhook(database: store.Queryable, workspaceId: string, id: string): Promise<Webhook> {
  const webhook = await store.findWebhook(database, { workspaceId, id });
  if (!webhook) throw notFound("webhook", id);
  return webhook;
}

export const webhooksRouter = {
  create: route("POST /v1/webhooks", { summary: "Have events posted to a URL", role })
    .input(webhookInputSchema)
    .output(createdWebhookSchema)
    .mutation(({ ctx, input }) => createWebhook(ctx.services.calls, ctx.principal.workspaceId, input)),

  list: route("GET /v1/webhooks", { summary: "List webhooks", role })
    .input(pageInputSchema.prefault({}))
    .output(pageSchema(webhookSchema))
    .query(({ ctx, input }) =>
      store.listWebhooks(ctx.services.calls.database, ctx.principal.workspaceId, input),
    ),

  get: route("GET /v1/webhooks/{id}", { summary: "Read a webhook", role })
    .input(byIdSchema)
    .output(webhookSchema)
    .query(({ ctx, input }) =>
      requireWebhook(ctx.services.calls.database, ctx.principal.workspaceId, input.id),
    ),

  update: route("PATCH /v1/webhooks/{id}", { summary: "Change a webhook", role })
    .input(byIdSchema.extend(webhookPatchSchema.shape))
    .output(webhookSchema)
    .mutation(async ({ ctx, input: { id, ...patch } }) => {
      const webhook = await store.updateWebhook(
        ctx.services.calls.database,
        { workspaceId: ctx.principal.workspaceId, id },
        patch,
      );
      if (!webhook) throw notFound("webhook", id);
      return webhook;
    }),

  delete: route("DELETE /v1/webhooks/{id}", { summary: "Delete a webhook, with its log", role })
    .input(byIdSchema)
    .output(deletedSchema)
    .mutation(async ({ ctx, input: { id } }) => {
      if (
        !(await store.deleteWebhook(ctx.services.calls.database, {
          workspaceId: ctx.principal.workspaceId,
          id,
        }))
      )
        throw notFound("webhook", id);
      return { id, deleted: true as const };
    }),

  listDeliveries: route("GET /v1/webhooks/{id}/deliveries", {
    summary: "List a webhook's events, with each try",
    role,
  })
    .input(byIdSchema.extend(deliveryFilterSchema.shape))
    .output(pageSchema(deliverySchema))
    .query(async ({ ctx: { services, principal }, input }) => {
      const { id } = await requireWebhook(services.calls.database, principal.workspaceId, input.id);
      return store.listDeliveries(services.calls.database, id, input);
    }),

  redeliver: route("POST /v1/webhooks/{id}/deliveries/{delivery_id}/redeliver", {
    summary: "Send an event again",
    role,
  })
    .input(byIdSchema.extend({ delivery_id: idSchema }))
    .output(deliverySchema)
    .mutation(async ({ ctx: { services, principal }, input }) => {
      const { id } = await requireWebhook(services.calls.database, principal.workspaceId, input.id);
      const delivery = await store.requeueDelivery(services.calls.database, id, input.delivery_id);
      if (!delivery) throw notFound("delivery", input.delivery_id);
      return delivery;
    }),
};
