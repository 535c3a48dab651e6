import { digestOf } from "@patchbay/calls";
import { contactKeySchema, PatchbayError } from "@patchbay/definitions";
import { getMember, type JsonValue } from "@patchbay/json";
import { ApiError, toApiError, type ErrorBody } from "../api-error.ts";
import { claimsIdempotencyKey, type RouteMeta } from "../route-meta.ts";
import type { Authorized } from "./authorize.ts";
import type { Handler } from "./handler.ts";

const MAX_KEY_LENGTH = 256;

export interface Repeatable extends Authorized {
  /** Names the contact whose erasure also erases the stored answer. By default, the answer's or input's `contact_key`. */
  fileAnswerUnder?: (contactKey: string | null) => void;
}

/** Honours `Idempotency-Key`: a repeat gets the first request's answer or error. */
export function actOnce(route: RouteMeta, next: Handler<Repeatable>): Handler<Authorized> {
  if (route.method !== "POST") return next;

  const once: Handler<Authorized> = async (context, invocation) => {
    const { services, workspaceId, credentialId, idempotencyKey = "" } = context;
    const input = invocation.input ?? {};
    const target = route.pathParameters.map((name) => getMember(input, name) ?? null);
    const scope = [route.path, ...target, invocation.batchIndex, idempotencyKey];
    const claim = {
      id: digestOf([credentialId, scope], "base64url"),
      workspaceId,
      // Salted with the key, which is not stored, so that guesses at a body cannot be checked against the row.
      requestDigest: digestOf([scope, input], "base64url"),
      contactKey: contactKeyIn(input),
    };
    let owner: string | null = null;
    let failure: ApiError | undefined;
    const answer = await services.catalog.idempotency.once<{ data: unknown } | { error: ErrorBody }>(
      claim,
      () =>
        next({ ...context, fileAnswerUnder: (contactKey) => (owner = contactKey) }, invocation).then(
          (data) => ({ answer: { data }, contactKey: owner ?? contactKeyIn(data as JsonValue) }),
          (error: unknown) => ({ answer: { error: (failure = toApiError(error)).body }, contactKey: owner }),
        ),
    );
    // Only the first request's error has a cause to log.
    if ("error" in answer) throw failure ?? new ApiError(answer.error);
    return answer.data;
  };

  return (context, invocation) => {
    const key = context.idempotencyKey;
    if (key === undefined) return next(context, invocation);
    if (key.length === 0 || key.length > MAX_KEY_LENGTH)
      throw new PatchbayError("BAD_REQUEST", `An Idempotency-Key has 1 to ${MAX_KEY_LENGTH} characters.`);
    return (claimsIdempotencyKey(route) ? once : next)(context, invocation);
  };
}

function contactKeyIn(value: JsonValue): string | null {
  const contactKey =
    getMember(value, "contact_key") ?? getMember(getMember(value, "system_vars"), "contact_key");
  return contactKey === undefined ? null : (contactKeySchema.safeParse(contactKey).data ?? null);
}
