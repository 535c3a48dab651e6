import {
  emailSchema,
  newPasswordSchema,
  passwordSchema,
  personNameSchema,
  plainTextSchema,
  workspaceNameSchema,
} from "@patchbay/definitions";
import { z } from "zod";
import { member, visitor } from "./procedures.ts";

export const byTokenSchema = z.strictObject({ token: plainTextSchema.max(1024) });

export const accountRouter = {
  session: visitor.query(async ({ ctx: { accounts, visit } }) => {
    const session = await accounts.sessions.describe(visit);
    return { session, has_owner: session !== null || (await accounts.owner.exists()) };
  }),

  signIn: visitor
    .input(z.strictObject({ email: emailSchema, password: passwordSchema }))
    .mutation(async ({ ctx, input }) => {
      // Its cookie goes in a header alone, where no script can read it.
      await ctx.accounts.sessions.signIn(ctx.visit, input);
    }),

  signOut: visitor.mutation(({ ctx }) => ctx.accounts.sessions.signOut(ctx.visit)),

  changePassword: visitor
    .input(z.strictObject({ current_password: passwordSchema, new_password: newPasswordSchema }))
    .mutation(({ ctx, input }) =>
      ctx.accounts.sessions.changePassword(ctx.visit, {
        currentPassword: input.current_password,
        newPassword: input.new_password,
      }),
    ),

  checkSetup: visitor.input(byTokenSchema).query(async ({ ctx, input }) => {
    await ctx.accounts.owner.checkSetupToken(input.token);
    return null;
  }),

  setUp: visitor
    .input(byTokenSchema.extend({ name: personNameSchema, email: emailSchema, password: newPasswordSchema }))
    .mutation(({ ctx, input }) => ctx.accounts.owner.setUp(ctx.visit, input)),

  checkRecovery: visitor.input(byTokenSchema).query(async ({ ctx, input }) => ({
    email: (await ctx.accounts.owner.findRecovering(input.token)).email,
  })),

  recover: visitor
    .input(byTokenSchema.extend({ password: newPasswordSchema }))
    .mutation(({ ctx, input }) => ctx.accounts.owner.recover(ctx.visit, input)),

  // Its admin can send requests from this server, which a viewer must not gain by making a workspace.
  createWorkspace: member("admin")
    .input(z.strictObject({ name: workspaceNameSchema }))
    .mutation(({ ctx, input }) => ctx.accounts.members.createWorkspace(ctx.visit, input.name)),
};
