import type { ConsoleRouter } from "@patchbay/api";
import { createTRPCClient, httpLink, type TRPCClient } from "@trpc/client";
import type { inferRouterOutputs } from "@trpc/server";
import { createTRPCOptionsProxy } from "@trpc/tanstack-react-query";
import { queryClient } from "./query-client.ts";
import { send } from "./send.ts";

export type Outputs = inferRouterOutputs<ConsoleRouter>;

/** Acts in this tab's workspace, unless it is given another. A request's `context` may have an `idempotencyKey`. */
export function createClient(workspaceId?: string): TRPCClient<ConsoleRouter> {
  return createTRPCClient<ConsoleRouter>({
    // POST keeps contact keys and searches out of a proxy's access log.
    links: [
      httpLink({
        url: "/trpc",
        fetch: send,
        methodOverride: "POST",
        headers: ({ op: { context } }) => ({
          ...(workspaceId && { "Patchbay-Workspace": workspaceId }),
          ...(typeof context.idempotencyKey === "string" && { "Idempotency-Key": context.idempotencyKey }),
        }),
      }),
    ],
  });
}

/** For a call outside a hook: `client.tools.get.query({ id })`. */
export const client = createClient();

/** For hooks: `useQuery(api.tools.get.queryOptions({ id }))`. */
export const api = createTRPCOptionsProxy<ConsoleRouter>({ client, queryClient });
