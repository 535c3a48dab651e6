export * from "./attempts.ts";
export * from "./batches.ts";
export * from "./find-line.ts";
export * from "./legs.ts";
