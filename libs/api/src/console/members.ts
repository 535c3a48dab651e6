import { byIdSchema, emailSchema, passwordSchema, personNameSchema, roleSchema } from "@patchbay/definitions";
import { z } from "zod";
import { byTokenSchema } from "./account.ts";
import { member, visitor } from "./procedures.ts";

export const membersRouter = {
  list: member("viewer").query(({ ctx }) => ctx.accounts.members.list(ctx.principal.workspaceId)),

  setRole: member("admin")
    .input(byIdSchema.extend({ role: roleSchema }))
    .mutation(({ ctx, input }) =>
      ctx.accounts.members.setRole(ctx.principal.workspaceId, input.id, input.role),
    ),

  remove: member("admin")
    .input(byIdSchema)
    .mutation(({ ctx, input }) => ctx.accounts.members.setRole(ctx.principal.workspaceId, input.id, null)),
};

export const invitationsRouter = {
  create: member("admin")
    .input(z.strictObject({ email: emailSchema, role: roleSchema }))
    .mutation(({ ctx, input }) =>
      ctx.accounts.invitations.create(ctx.visit, ctx.principal.workspaceId, input),
    ),

  list: member("admin").query(({ ctx }) => ctx.accounts.invitations.list(ctx.principal.workspaceId)),

  revoke: member("admin")
    .input(z.strictObject({ email: emailSchema }))
    .mutation(({ ctx, input }) => ctx.accounts.invitations.revoke(ctx.principal.workspaceId, input.email)),

  describe: visitor
    .input(byTokenSchema)
    .query(({ ctx, input }) => ctx.accounts.invitations.describe(input.token)),

  accept: visitor
    .input(byTokenSchema.extend({ name: personNameSchema.optional(), password: passwordSchema }))
    .mutation(({ ctx, input }) => ctx.accounts.invitations.accept(ctx.visit, input)),
};
