export { createAccounts, type Accounts } from "./create-accounts.ts";
export { createRecoveryLink } from "./recovery-token.ts";
export type { Visit } from "./visit.ts";
