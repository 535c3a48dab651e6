export * from "./catalog/index.ts";
export { createId } from "./create-id.ts";
export type { Database, DatabaseLocation, Queryable, Statement } from "./database.ts";
export { DataFolderLockedError } from "./embedded/lock-folder.ts";
export type { JobQueue } from "./jobs/job-queue.ts";
export { IncompatibleDatabaseError } from "./migrate.ts";
export { openDatabase } from "./open-database.ts";
export { Prisma, type PrismaClient } from "./generated/client.ts";
export * from "./calls/index.ts";
