export { WebhookPage as default } from "../../../../webhooks/webhook-page.tsx";
