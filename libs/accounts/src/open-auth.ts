import { randomBytes } from "node:crypto";
import { MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH } from "@patchbay/definitions";
import { createId, openAuthAdapter } from "@patchbay/persistence";
import { betterAuth } from "better-auth/minimal";
import { organization } from "better-auth/plugins/organization";
import { adminAc, memberAc } from "better-auth/plugins/organization/access";
import type { AccountsOptions } from "./accounts-options.ts";
import { deriveKey } from "./derive-key.ts";

const WEEK_SECONDS = 7 * 24 * 60 * 60;
const MAX_MEMBERS = 1000;

function generateId({ model }: { model: string }): string {
  if (model === "invitation") return randomBytes(24).toString("hex");
  return createId(model === "organization" || model === "workspace" ? "ws" : model);
}

/** Only its functions are called. Its HTTP routes are never served, so there is no way to sign up. */
// oxlint-disable-next-line typescript/explicit-module-boundary-types -- its type is computed from the options
export async function openAuth({ database, masterKey, publicUrl = "http://localhost" }: AccountsOptions) {
  return betterAuth({
    database: await openAuthAdapter(database),
    secret: deriveKey(masterKey, "sessions"),
    baseURL: publicUrl,
    telemetry: { enabled: false },
    // What it would log is thrown as well.
    logger: { disabled: true },
    emailAndPassword: {
      enabled: true,
      disableSignUp: true,
      minPasswordLength: MIN_PASSWORD_LENGTH,
      maxPasswordLength: MAX_PASSWORD_LENGTH,
    },
    session: { expiresIn: WEEK_SECONDS },
    advanced: {
      cookiePrefix: "patchbay",
      useSecureCookies: publicUrl.startsWith("https:"),
      defaultCookieAttributes: { sameSite: "strict" },
      database: { generateId },
    },
    plugins: [
      organization({
        schema: { organization: { modelName: "workspace" } },
        creatorRole: "admin",
        roles: { admin: adminAc, editor: memberAc, viewer: memberAc },
        membershipLimit: MAX_MEMBERS,
        invitationExpiresIn: WEEK_SECONDS,
        cancelPendingInvitationsOnReInvite: true,
        // No mail is sent: holding the link is the proof.
        requireEmailVerificationOnInvitation: false,
      }),
    ],
  });
}

export type Auth = Awaited<ReturnType<typeof openAuth>>;
