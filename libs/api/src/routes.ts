import { listRoutes, type Route } from "./transports/list-routes.ts";
import { appRouter } from "./router.ts";

export type { Route };
export { withPeople } from "./console/console-router.ts";
export { route } from "./route.ts";
export { router } from "./trpc.ts";

/** Every procedure with its address and schemas, for what is generated from the API. */
export const routes: Route[] = listRoutes(appRouter);
