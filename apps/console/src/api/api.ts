import type { ConsoleRouter } from "@patchbay/api";
import { createTRPCClient, httpLink, type TRPCClient } from "@trpc/client";
import type { inferRouterOutputs } from "@trpc/server";
import { createTRPCOptionsProxy } from "@trpc/tanstack-react-query";
import { randomId } from "../lib/random-id.ts";
import { queryClient } from "./query-client.ts";
import { send } from "./send.ts";

export type Outputs = inferRouterOutputs<ConsoleRouter>;

/** Mutations by their method alone, whose answer must never be an earlier one. */
const ONLY_READS = /^impact\.|\.validate$|^tests\.run$|^imports\.listOperations$/;

/** Acts in this tab's workspace, unless it is given another. A request's `context` may have an `idempotencyKey`. */
export function createClient(workspaceId?: string): TRPCClient<ConsoleRouter> {
  return createTRPCClient<ConsoleRouter>({
    // POST keeps contact keys and searches out of a proxy's access log.
    links: [
      httpLink({
        url: "/trpc",
        fetch: send,
        methodOverride: "POST",
        headers: ({ op }) => ({
          ...(workspaceId && { "Patchbay-Workspace": workspaceId }),
          ...(op.type === "mutation" &&
            !ONLY_READS.test(op.path) && {
              "Idempotency-Key": (op.context.idempotencyKey as string | undefined) ?? randomId(),
            }),
        }),
      }),
    ],
  });
}

/** For a call outside a hook: `client.tools.get.query({ id })`. */
export const client = createClient();

/** For hooks: `useQuery(api.tools.get.queryOptions({ id }))`. */
export const api = createTRPCOptionsProxy<ConsoleRouter>({ client, queryClient });
