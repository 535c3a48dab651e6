/** What the client must know of a procedure at run time. */
export interface Endpoint {
  /** Such as `GET /v1/tools/{id}`. */
  address: string;
  /** It has only path parameters, so the options follow them directly. */
  noInput?: boolean;
  paged?: boolean;
  /** Present if it streams: the events whose fields stand beside `type`. Any other is nested under its type. */
  flatEvents?: string[];
}

export interface EndpointTree {
  [name: string]: Endpoint | EndpointTree;
}
