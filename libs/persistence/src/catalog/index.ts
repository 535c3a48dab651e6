export * from "./find-principal.ts";
export * from "./idempotency-repository.ts";
export * from "./saved-test-repository.ts";
export * from "./secret-repository.ts";
export * from "./setting-repository.ts";
export * from "./versioned-repository.ts";
export * from "./wiring-queries.ts";
export { findAgentWorkspace } from "./find-agent-workspace.ts";
