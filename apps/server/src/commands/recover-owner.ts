import { createRecoveryLink } from "@patchbay/accounts";
import { emailSchema } from "@patchbay/definitions";
import { findMasterKey } from "../load-master-key.ts";
import { readSettings, SettingsError } from "../settings.ts";

/** Prints a link at which the owner, or the person with this email, chooses a new password. */
export async function recoverOwner(givenEmail: string | undefined): Promise<void> {
  const settings = readSettings(process.env);
  const { data: email, error } = emailSchema.optional().safeParse(givenEmail);
  if (error) throw new SettingsError(`'${givenEmail}' is not an email address.`);
  const masterKey = await findMasterKey(settings);
  if (!masterKey)
    throw new SettingsError(
      "There is no master key here. Run this with the server's PATCHBAY_DATA_DIR or PATCHBAY_MASTER_KEY.",
    );
  const host = ["0.0.0.0", "::"].includes(settings.host) ? "127.0.0.1" : settings.host;
  const url = settings.publicUrl ?? `http://${host.includes(":") ? `[${host}]` : host}:${settings.port}`;
  console.error(
    `Open this link within 30 minutes to choose a new password for ${email ?? "the owner"}. It works once.`,
  );
  console.log(createRecoveryLink({ masterKey, url, email }));
}
