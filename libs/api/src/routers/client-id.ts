import { clientIdSchema, PatchbayError } from "@patchbay/definitions";

/** A request's own id for a run or a message or, failing that, its `Idempotency-Key`, which also binds the body. */
export function clientId(
  own: string | undefined,
  idempotencyKey: string | undefined,
): { id: string | undefined; mustMatch: boolean } {
  if (own !== undefined || idempotencyKey === undefined) return { id: own, mustMatch: false };
  if (!clientIdSchema.safeParse(idempotencyKey).success)
    throw new PatchbayError("BAD_REQUEST", "This Idempotency-Key starts with a reserved prefix.");
  return { id: idempotencyKey, mustMatch: true };
}
