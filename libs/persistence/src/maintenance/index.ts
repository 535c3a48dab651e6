export * from "./backup.ts";
export { BackupError, type BackupEntry } from "./backup-format.ts";
export * from "./reseal.ts";
export * from "./restore.ts";
export type { Access } from "./restored-access.ts";
export { IDLE_CALLS_QUEUE, wasOpenInBackup } from "./restored-work.ts";
export * from "./retention.ts";
export * from "./snapshot.ts";
