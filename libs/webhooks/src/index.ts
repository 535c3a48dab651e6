export { deliverWebhooks } from "./deliver-webhooks.ts";
export { Webhooks } from "./webhooks.ts";
