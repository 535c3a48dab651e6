export { createWebhook } from "./create-webhook.ts";
export { deliverWebhooks } from "./deliver-webhooks.ts";
