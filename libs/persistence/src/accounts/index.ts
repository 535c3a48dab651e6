export * from "./attempt-repository.ts";
export * from "./member-repository.ts";
export * from "./open-auth-adapter.ts";
export * from "./user-repository.ts";
