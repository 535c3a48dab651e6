export type { Services } from "./context.ts";
export { createApiServer, type ApiServer } from "./create-api-server.ts";
export { describeApi } from "./describe-api.ts";
export type { ConsoleRouter } from "./console/console-router.ts";
export { DEFAULT_LIMITS, WorkspaceLimits, type LimitSettings } from "./workspace-limits.ts";
