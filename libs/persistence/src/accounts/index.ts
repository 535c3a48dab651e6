export * from "./open-auth-adapter.ts";
export * from "./password-attempts.ts";
