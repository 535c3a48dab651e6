import type { Principal } from "@patchbay/catalog";
import { PatchbayError } from "@patchbay/definitions";
import { getMember, type JsonValue } from "@patchbay/json";
import { initTRPC } from "@trpc/server";
import { admitPage } from "./admit-page.ts";
import { toApiError } from "./api-error.ts";
import { audit } from "./audit.ts";
import { authenticate, callTokenOf, recallPrincipal } from "./authenticate.ts";
import { boundInput } from "./bound-input.ts";
import type { RequestContext } from "./context.ts";
import type { AnswerOwner } from "./idempotency.ts";
import { PATH_PARAMETER, type Method, type RouteMeta, type RouteOptions } from "./route-meta.ts";

const MAX_IDEMPOTENCY_KEY_LENGTH = 256;

const t = initTRPC
  .context<RequestContext>()
  .meta<RouteMeta>()
  .create({
    isDev: false,
    errorFormatter({ shape, error }) {
      const { message, issues } = toApiError(error).body;
      return { ...shape, message, data: { ...shape.data, issues } };
    },
  });

export const router = t.router;
export const mergeRouters = t.mergeRouters;
/** Checks no credential. All but the console's sign-in starts from `route`. */
export const unguarded = t.procedure;

/** Authenticates, authorizes and honours `Idempotency-Key`: what every request gets, whichever transport it took. */
const guarded = t.procedure.use(async ({ ctx, meta, next, getRawInput, batchIndex, path }) => {
  if (!meta) throw new Error("A procedure must be made by route().");
  const key = meta.method === "POST" ? ctx.idempotencyKey : undefined;
  const claimsKey = key !== undefined && !meta.ownsIdempotency;
  const recalled = meta.confirmsKey && !claimsKey ? recallPrincipal(ctx, meta.role) : undefined;
  const owner: AnswerOwner = {};
  const callToken = callTokenOf(ctx);
  const proceed = async (principal: Principal) => {
    const result = await next({
      ctx: {
        principal,
        isPage: callToken !== undefined,
        answerOwner: owner,
        unconfirmedKeyId: recalled?.credentialId,
      },
    });
    if (!result.ok) throw result.error;
    await audit(ctx.services, principal, { meta, action: path, input: getRawInput, answer: result.data });
    return result;
  };
  const proceedOnce = async (principal: Principal) => {
    const input = ((await getRawInput()) ?? {}) as JsonValue;
    const target = meta.pathParameters.map((name) => getMember(input, name) ?? null);
    const request = { principal, scope: [meta.path, ...target, batchIndex, key ?? ""], input, owner };
    const data = await ctx.services.idempotency.once(request, async () => (await proceed(principal)).data);
    return { ok: true, data } as Awaited<ReturnType<typeof proceed>>;
  };

  try {
    const principal =
      callToken === undefined
        ? (recalled ?? (await authenticate(ctx, meta.role)))
        : admitPage(ctx, callToken, { meta, input: await getRawInput() });
    if (key !== undefined) checkIdempotencyKey(key);
    return await ctx.services.limits.run(principal.workspaceId, () =>
      claimsKey ? proceedOnce(principal) : proceed(principal),
    );
  } catch (error) {
    // A revoked key must learn nothing, not even that a call does not exist.
    const refusal = recalled && (await authenticate(ctx, meta.role).then(() => undefined, toApiError));
    throw refusal ?? toApiError(error);
  }
});

function checkIdempotencyKey(key: string): void {
  if (key.length > 0 && key.length <= MAX_IDEMPOTENCY_KEY_LENGTH) return;
  throw new PatchbayError(
    "BAD_REQUEST",
    `An Idempotency-Key has 1 to ${MAX_IDEMPOTENCY_KEY_LENGTH} characters.`,
  );
}

/** Starts a procedure that is also served, and documented, at this REST address. Its input is one zod object. */
export function route(address: `${Method} /v1/${string}`, options: RouteOptions): typeof guarded {
  const [method, path] = address.split(" ") as [Method, string];
  const pathParameters = Array.from(path.matchAll(PATH_PARAMETER), ([, name]) => name ?? "");
  const description = `Needs the role \`${options.role}\` or above${options.takesCallToken ? ", or the call's token" : ""}.`;
  const openapi = { method, path, summary: options.summary, description, tags: path.split("/").slice(2, 3) };
  return boundInput(guarded.meta({ ...options, openapi, method, path, pathParameters }));
}
