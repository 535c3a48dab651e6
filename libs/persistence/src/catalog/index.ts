export * from "./api-key-repository.ts";
export * from "./idempotency-repository.ts";
export * from "./saved-test-repository.ts";
export * from "./secret-repository.ts";
export * from "./setting-repository.ts";
export * from "./versioned-repository.ts";
export * from "./wiring-queries.ts";
export * from "./workspace-repository.ts";
export { findAgentWorkspace } from "./find-agent-workspace.ts";
