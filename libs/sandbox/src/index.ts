export { CodeSyntaxError, compileCode, type CompiledCode } from "./compile-code.ts";
export { CompilerThread } from "./compiler-thread.ts";
export { createSandbox, type Sandbox } from "./create-sandbox.ts";
export { SandboxError } from "./sandbox-error.ts";
