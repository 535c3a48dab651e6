export { CodeSyntaxError, compileCode, type CompiledCode } from "./compile-code.ts";
export { CompilerThread } from "./compiler-thread.ts";
export { createSandbox, type Sandbox } from "./create-sandbox.ts";
export type { LogLevel, SandboxRequest, SandboxResponse } from "./protocol.ts";
export type { SandboxJob } from "./run-job.ts";
export { SandboxError, type SandboxErrorKind } from "./sandbox-error.ts";
