import { toApiRequest } from "./api-request.ts";
import type { Endpoint, EndpointTree } from "./endpoint.ts";
import { isPage, paginate, type Page } from "./paginate.ts";
import { streamEvents } from "./stream-events.ts";
import type { Transport } from "./transport.ts";

/** The same tree, with a method in place of each endpoint. */
export function bindEndpoints(tree: EndpointTree, transport: Transport): object {
  return Object.fromEntries(
    Object.entries(tree).map(([name, node]) => [
      name,
      isEndpoint(node) ? toMethod(node, transport) : bindEndpoints(node, transport),
    ]),
  );
}

function isEndpoint(node: Endpoint | EndpointTree): node is Endpoint {
  return typeof node.address === "string";
}

function toMethod(endpoint: Endpoint, transport: Transport): (...values: unknown[]) => Promise<unknown> {
  const { paged, flatEvents } = endpoint;
  if (paged) {
    return (...values) =>
      paginate(async (cursor) => {
        const request = toApiRequest(endpoint, values);
        return transport.json<Page<unknown>>(
          cursor ? { ...request, input: { ...request.input, cursor } } : request,
          isPage,
        );
      });
  }
  const call = async (...values: unknown[]): Promise<unknown> =>
    transport.json(toApiRequest(endpoint, values));
  if (!flatEvents) return call;
  return Object.assign(call, {
    stream: (...values: unknown[]) => streamEvents(transport, toApiRequest(endpoint, values), flatEvents),
  });
}
