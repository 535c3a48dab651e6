export * from "./compile-body.ts";
export * from "./compile-headers.ts";
export * from "./compile-url.ts";
export { compileText, compileValue, type Render } from "./compile-value.ts";
export * from "./find-tokens.ts";
export * from "./parse-template.ts";
export * from "./percent-encode.ts";
export * from "./suggest.ts";
export * from "./token.ts";
