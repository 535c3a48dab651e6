export * from "./audit-log.ts";
export * from "./backup.ts";
export * from "./reseal.ts";
export * from "./retention.ts";
export * from "./snapshot.ts";
