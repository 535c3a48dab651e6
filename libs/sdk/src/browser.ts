export * from "./errors.ts";
export type { JsonObject, JsonValue } from "./json-value.ts";
export type * from "./web/web-call-types.ts";
export { WebCall } from "./web/web-call.ts";
