import type { Database } from "@patchbay/persistence";

export interface AccountsOptions {
  database: Database;
  masterKey: Uint8Array;
  /** With `https`, the session's cookie is only ever sent over TLS. */
  publicUrl: string | undefined;
}
