export * from "./attempts.ts";
export * from "./batches.ts";
export * from "./legs.ts";
export * from "./numbers.ts";
