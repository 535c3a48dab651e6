export * from "./copy-on-write-object.ts";
export * from "./count-values.ts";
export * from "./json-value.ts";
export * from "./parse-json.ts";
