export { isDatabaseUnavailable, type Commit, type Principal } from "@patchbay/persistence";
export { createCatalog, type Catalog } from "./create-catalog.ts";
export { hasMasterKey, rotateMasterKey, WrongMasterKeyError } from "./open-vault.ts";
export { MASTER_KEY_BYTES, type Vault } from "./vault.ts";
export { invalid } from "./invalid.ts";
export { batchLine, numberLine } from "./wiring/wiring.ts";
