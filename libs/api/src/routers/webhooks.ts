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
} from "@patchbay/definitions";
import { route } from "../route.ts";

// For admins only: a webhook gets everyone's userdata, and its URL may be a credential.
const role = "admin";

const byDeliverySchema = byIdSchema.extend({ delivery_id: idSchema });

export const webhooksRouter = {
  create: route("POST /v1/webhooks", { summary: "Have events posted to a URL", role, audited: true })
    .input(webhookInputSchema)
    .output(createdWebhookSchema)
    .mutation(({ services, workspaceId, commit }, input) =>
      services.webhooks.create(workspaceId, input, commit),
    ),

  list: route("GET /v1/webhooks", { summary: "List webhooks", role })
    .input(pageInputSchema.prefault({}))
    .output(pageSchema(webhookSchema))
    .query(({ services, workspaceId }, input) => services.webhooks.list(workspaceId, input)),

  get: route("GET /v1/webhooks/{id}", { summary: "Read a webhook", role })
    .input(byIdSchema)
    .output(webhookSchema)
    .query(({ services, workspaceId }, input) => services.webhooks.get(workspaceId, input.id)),

  update: route("PATCH /v1/webhooks/{id}", { summary: "Change a webhook", role, audited: true })
    .input(byIdSchema.extend(webhookPatchSchema.shape))
    .output(webhookSchema)
    .mutation(({ services, workspaceId, commit }, input) =>
      services.webhooks.update(workspaceId, input, commit),
    ),

  delete: route("DELETE /v1/webhooks/{id}", {
    summary: "Delete a webhook, with its log",
    role,
    audited: true,
  })
    .input(byIdSchema)
    .output(deletedSchema)
    .mutation(async ({ services, workspaceId, commit }, { id }) => {
      await services.webhooks.delete(workspaceId, id, commit);
      return { id, deleted: true as const };
    }),

  listDeliveries: route("GET /v1/webhooks/{id}/deliveries", {
    summary: "List a webhook's events, with each try",
    role,
  })
    .input(byIdSchema.extend(deliveryFilterSchema.shape))
    .output(pageSchema(deliverySchema))
    .query(({ services, workspaceId }, input) => services.webhooks.listDeliveries(workspaceId, input)),

  getDelivery: route("GET /v1/webhooks/{id}/deliveries/{delivery_id}", {
    summary: "Read one event, with each try",
    role,
  })
    .input(byDeliverySchema)
    .output(deliverySchema)
    .query(({ services, workspaceId }, input) => services.webhooks.getDelivery(workspaceId, input)),

  redeliver: route("POST /v1/webhooks/{id}/deliveries/{delivery_id}/redeliver", {
    summary: "Send an event again",
    role,
    audited: true,
  })
    .input(byDeliverySchema)
    .output(deliverySchema)
    .mutation(({ services, workspaceId, commit }, input) =>
      services.webhooks.redeliver(workspaceId, input, commit),
    ),
};
