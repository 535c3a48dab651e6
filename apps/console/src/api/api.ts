import type { ConsoleRouter } from "@patchbay/api";
import { createTRPCClient, httpLink } from "@trpc/client";
import type { inferRouterInputs, inferRouterOutputs } from "@trpc/server";
import { createTRPCOptionsProxy } from "@trpc/tanstack-react-query";
import { queryClient } from "./query-client.ts";
import { send } from "./send.ts";

export type Inputs = inferRouterInputs<ConsoleRouter>;
export type Outputs = inferRouterOutputs<ConsoleRouter>;

/** For a call outside a hook: `client.tools.get.query({ id })`. */
export const client = createTRPCClient<ConsoleRouter>({
  // POST keeps contact keys and searches out of a proxy's access log.
  links: [httpLink({ url: "/trpc", fetch: send, methodOverride: "POST" })],
});

/** For hooks: `useQuery(api.tools.get.queryOptions({ id }))`. */
export const api = createTRPCOptionsProxy<ConsoleRouter>({ client, queryClient });
