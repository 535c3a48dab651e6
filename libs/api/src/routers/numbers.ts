import {
  connectPhoneAccount,
  deleteNumber,
  deletePhoneAccount,
  listNumbers,
  listPhoneAccounts,
  putNumber,
} from "@patchbay/channels";
import {
  byIdSchema,
  deletedSchema,
  numberInputSchema,
  numberSchema,
  pageInputSchema,
  pageSchema,
  phoneAccountInputSchema,
  phoneAccountSchema,
} from "@patchbay/definitions";
import { route } from "../route.ts";

export const phoneAccountsRouter = {
  connect: route("POST /v1/phone-accounts", {
    summary: "Connect a Twilio account, or change its token",
    role: "admin",
  })
    .input(phoneAccountInputSchema)
    .output(phoneAccountSchema)
    .mutation(({ ctx, input }) =>
      connectPhoneAccount(ctx.services.calls, ctx.principal.workspaceId, input, ctx.commit),
    ),

  list: route("GET /v1/phone-accounts", { summary: "List Twilio accounts", role: "viewer" })
    .input(pageInputSchema.prefault({}))
    .output(pageSchema(phoneAccountSchema))
    .query(({ ctx, input }) => listPhoneAccounts(ctx.services.calls, ctx.principal.workspaceId, input)),

  delete: route("DELETE /v1/phone-accounts/{id}", {
    summary: "Disconnect a Twilio account, with its numbers",
    role: "admin",
  })
    .input(byIdSchema)
    .output(deletedSchema)
    .mutation(async ({ ctx, input: { id } }) => {
      await deletePhoneAccount({ workspaceId: ctx.principal.workspaceId, id }, ctx.commit);
      return { id, deleted: true as const };
    }),
};

export const numbersRouter = {
  put: route("POST /v1/numbers", { summary: "Add a phone number, or give it another agent", role: "editor" })
    .input(numberInputSchema)
    .output(numberSchema)
    .mutation(({ ctx, input }) =>
      putNumber(ctx.services.calls, ctx.principal.workspaceId, input, ctx.commit),
    ),

  list: route("GET /v1/numbers", { summary: "List phone numbers", role: "viewer" })
    .input(pageInputSchema.prefault({}))
    .output(pageSchema(numberSchema))
    .query(({ ctx, input }) => listNumbers(ctx.services.calls, ctx.principal.workspaceId, input)),

  delete: route("DELETE /v1/numbers/{id}", {
    summary: "Remove a phone number; it stays at Twilio",
    role: "editor",
  })
    .input(byIdSchema)
    .output(deletedSchema)
    .mutation(async ({ ctx, input: { id } }) => {
      await deleteNumber(ctx.services.calls, { workspaceId: ctx.principal.workspaceId, id });
      return { id, deleted: true as const };
    }),
};
