// undici's entry point also loads fetch, WebSocket, cookies and mocks, which takes 60 ms longer than these three.
import type * as undici from "undici";
// @ts-expect-error -- undici has types for its entry point only
import untypedRequest from "undici/lib/api/api-request.js";
// @ts-expect-error -- as above
import untypedBuildConnector from "undici/lib/core/connect.js";
// @ts-expect-error -- as above
import UntypedClient from "undici/lib/dispatcher/client.js";

/** It has `dispatch`, but none of the methods that the entry point adds, such as `request`. */
export type Client = undici.Client;
export const Client: typeof undici.Client = UntypedClient;

export const buildConnector: typeof undici.buildConnector = untypedBuildConnector;

export function requestWith(
  client: Client,
  options: undici.Dispatcher.RequestOptions,
): Promise<undici.Dispatcher.ResponseData> {
  return untypedRequest.call(client, options);
}
