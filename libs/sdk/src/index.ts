export type { ClientOptions, RequestOptions } from "./client-options.ts";
export * from "./define/define-agent.ts";
export * from "./define/define-tool.ts";
export * from "./errors.ts";
export type * from "./generated/types.ts";
export type { Page, PagePromise } from "./http/paginate.ts";
export type { JsonObject, JsonValue } from "./json-value.ts";
export type { Output } from "./output.ts";
export { Patchbay } from "./patchbay.ts";
