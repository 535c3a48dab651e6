import type { Role } from "@patchbay/definitions";
import type { z } from "zod";

export type Method = "GET" | "POST" | "PATCH" | "DELETE";

export interface RouteOptions {
  summary: string;
  /** The least role that may call it. */
  role: Role;
  /** Its change goes in the audit log: the procedure gets `commit`, and its service must make the change through that. */
  audited?: boolean;
  /** Its events, by type. With `Accept: text/event-stream`, the procedure gets `stream`, and its answer is the event `result`. */
  streams?: Record<string, z.ZodType>;
  /** The procedure's own SQL checks that `unconfirmedKeyId` is not revoked, which saves a query. */
  confirmsKey?: boolean;
  /** The procedure deals with `idempotencyKey` itself. */
  ownsIdempotency?: boolean;
  /** It also takes the token of the call `id`, from any origin, and must narrow its answer if `isPage`. */
  takesCallToken?: boolean;
  /** Its body may be as large as a file. */
  takesUploads?: boolean;
}

export interface RouteMeta extends RouteOptions {
  /** What trpc-to-openapi reads. */
  openapi: { method: Method; path: string; summary: string; description: string; tags: string[] };
  method: Method;
  /** Such as `/v1/tools/{id}`, where `id` is a field of the input. */
  path: string;
  pathParameters: string[];
}

export const PATH_PARAMETER = /\{(\w+)\}/g;

/** Whether the answer to a request with an `Idempotency-Key` is stored for its repeats. */
export function claimsIdempotencyKey({ method, ownsIdempotency }: RouteMeta): boolean {
  return method === "POST" && !ownsIdempotency;
}
