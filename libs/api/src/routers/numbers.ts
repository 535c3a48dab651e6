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
    audited: true,
  })
    .input(phoneAccountInputSchema)
    .output(phoneAccountSchema)
    .mutation(({ services, workspaceId, commit }, input) =>
      connectPhoneAccount(services.calls, workspaceId, input, commit),
    ),

  list: route("GET /v1/phone-accounts", { summary: "List Twilio accounts", role: "viewer" })
    .input(pageInputSchema.prefault({}))
    .output(pageSchema(phoneAccountSchema))
    .query(({ services, workspaceId }, input) => listPhoneAccounts(services.calls, workspaceId, input)),

  delete: route("DELETE /v1/phone-accounts/{id}", {
    summary: "Disconnect a Twilio account, with its numbers",
    role: "admin",
    audited: true,
  })
    .input(byIdSchema)
    .output(deletedSchema)
    .mutation(async ({ workspaceId, commit }, { id }) => {
      await deletePhoneAccount(workspaceId, id, commit);
      return { id, deleted: true as const };
    }),
};

export const numbersRouter = {
  put: route("POST /v1/numbers", {
    summary: "Add a phone number, or give it another agent",
    role: "editor",
    audited: true,
  })
    .input(numberInputSchema)
    .output(numberSchema)
    .mutation(({ services, workspaceId, commit }, input) =>
      putNumber(services.calls, workspaceId, input, commit),
    ),

  list: route("GET /v1/numbers", { summary: "List phone numbers", role: "viewer" })
    .input(pageInputSchema.prefault({}))
    .output(pageSchema(numberSchema))
    .query(({ services, workspaceId }, input) => listNumbers(services.calls, workspaceId, input)),

  delete: route("DELETE /v1/numbers/{id}", {
    summary: "Remove a phone number; it stays at Twilio",
    role: "editor",
    audited: true,
  })
    .input(byIdSchema)
    .output(deletedSchema)
    .mutation(async ({ workspaceId, commit }, { id }) => {
      await deleteNumber(workspaceId, id, commit);
      return { id, deleted: true as const };
    }),
};
