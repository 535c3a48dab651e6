import type { Authorized } from "./authorize.ts";
import type { Handler } from "./handler.ts";

export function limitRate(next: Handler<Authorized>): Handler<Authorized> {
  return (context, invocation) =>
    context.services.limits.run(context.workspaceId, () => next(context, invocation));
}
