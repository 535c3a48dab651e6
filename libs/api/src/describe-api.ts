import { toOpenApi } from "./transports/openapi.ts";
import { appRouter } from "./router.ts";

/** The OpenAPI document, with no server. */
export function describeApi(): Promise<object> {
  return toOpenApi(appRouter);
}
