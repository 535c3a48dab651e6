import { clientIdSchema, PatchbayError } from "@patchbay/definitions";

/** A request's own id for a run or a message or, failing that, its `Idempotency-Key`. */
export function clientId(own: string | undefined, idempotencyKey: string | undefined): string | undefined {
  if (own !== undefined || idempotencyKey === undefined) return own;
  if (!clientIdSchema.safeParse(idempotencyKey).success)
    throw new PatchbayError("BAD_REQUEST", "This Idempotency-Key starts with a reserved prefix.");
  return idempotencyKey;
}
