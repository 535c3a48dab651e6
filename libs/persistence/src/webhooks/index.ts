export * from "./deliveries.ts";
export { queueEvent } from "./queue-events.ts";
