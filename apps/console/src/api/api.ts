import type { ConsoleRouter } from "@patchbay/api";
import { createTRPCClient, httpLink, type TRPCClient } from "@trpc/client";
import type { inferRouterInputs, inferRouterOutputs } from "@trpc/server";
import { createTRPCOptionsProxy } from "@trpc/tanstack-react-query";
import { queryClient } from "./query-client.ts";
import { send } from "./send.ts";

export type Inputs = inferRouterInputs<ConsoleRouter>;
export type Outputs = inferRouterOutputs<ConsoleRouter>;

/** Acts in this tab's workspace, unless it is given another. */
export function createClient(workspaceId?: string): TRPCClient<ConsoleRouter> {
  const headers = { "Patchbay-Workspace": workspaceId };
  return createTRPCClient<ConsoleRouter>({
    // POST keeps contact keys and searches out of a proxy's access log.
    links: [
      httpLink({ url: "/trpc", fetch: send, methodOverride: "POST", headers: workspaceId ? headers : {} }),
    ],
  });
}

/** For a call outside a hook: `client.tools.get.query({ id })`. */
export const client = createClient();

/** For hooks: `useQuery(api.tools.get.queryOptions({ id }))`. */
export const api = createTRPCOptionsProxy<ConsoleRouter>({ client, queryClient });
