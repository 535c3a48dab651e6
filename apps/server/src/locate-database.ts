import { resolve } from "node:path";
import type { DatabaseLocation } from "@patchbay/persistence";

/** Apart from the other settings, which take far longer to load than a command takes to ask a running server. */
export function locateDatabase(variables: {
  PATCHBAY_DATABASE_URL?: string;
  PATCHBAY_DATA_DIR?: string;
}): DatabaseLocation {
  return variables.PATCHBAY_DATABASE_URL
    ? { url: variables.PATCHBAY_DATABASE_URL }
    : { dataDir: resolve(variables.PATCHBAY_DATA_DIR || ".patchbay") };
}
