import type { Accounts } from "@patchbay/accounts";
import type { Catalog } from "@patchbay/catalog";
import type { ChannelsContext } from "@patchbay/channels";
import type { Contacts } from "@patchbay/contacts";
import type { Imports } from "@patchbay/importers";
import type { Webhooks } from "@patchbay/webhooks";
import type { FastifyRequest } from "fastify";
import type { WorkspaceLimits } from "./workspace-limits.ts";

export interface Services {
  accounts: Accounts;
  catalog: Catalog;
  imports: Imports;
  contacts: Contacts;
  calls: ChannelsContext;
  webhooks: Webhooks;
  limits: WorkspaceLimits;
}

export interface EventStream {
  emit(event: string, data: unknown): void;
}

/** What a transport knows of a request. Each middleware adds what it finds out. */
export interface RequestContext {
  services: Services;
  authorization: string | undefined;
  idempotencyKey: string | undefined;
  /** Only for a procedure that `streams`, and only if the client asked for events. */
  stream: EventStream | undefined;
  /** Only where the console's session counts: at the tRPC transport, and for an event stream or an upload. */
  browser?: { request: FastifyRequest; answerHeaders: Headers };
}

export function createContext(
  services: Services,
  { headers }: FastifyRequest,
  stream?: EventStream,
): RequestContext {
  return {
    services,
    authorization: headers.authorization,
    idempotencyKey: headers["idempotency-key"]?.toString(),
    stream,
  };
}
