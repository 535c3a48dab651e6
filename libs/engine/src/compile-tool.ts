import {
  accessOf,
  hasResult,
  isOutput,
  mapChildLists,
  readsOf,
  walkOperations,
  type Finding,
  type Operation,
  type OperationKind,
  type OperationOf,
  type OutputKind,
  type ToolDefinition,
  type TreeAccess,
} from "@patchbay/definitions";
import { compileCode, type CompiledCode } from "@patchbay/sandbox";
import { splitUrl } from "@patchbay/templating";
import { compileArguments, type CheckArguments } from "./compile-arguments.ts";
import { compilePublish } from "./compile-publish.ts";
import { OperationError } from "./operation-error.ts";
import { compileCodeOperation } from "./operations/code.ts";
import { compileFail } from "./operations/fail.ts";
import { compileHttp } from "./operations/http.ts";
import { compileIf } from "./operations/if.ts";
import { compileOutput } from "./operations/output.ts";
import { compileRespond } from "./operations/respond.ts";
import type { Runner } from "./operations/runner.ts";
import { compileSetVariable } from "./operations/set-variable.ts";
import { CLOCK_KEYS } from "./read-clock.ts";
import type { PlannedOperation } from "./run-operations.ts";
import { traceRequestFlow, type RequestFlow } from "./trace-request-flow.ts";

/** A tool with its templates, schema and scripts compiled. It has no state, so all runs share it. */
export interface Plan {
  definition: ToolDefinition;
  access: TreeAccess;
  /** Those of `access.secrets` without which no run starts. */
  requiredSecrets: string[];
  flow: RequestFlow;
  checkArguments: CheckArguments;
  operations: PlannedOperation[];
  readsClock: boolean;
  /** The origins that are written out in full, and so can be connected to before a run. */
  literalOrigins: string[];
  /** What did not compile. Such a draft cannot be published, and its test runs fail. */
  errors: Finding[];
}

type Planning = Pick<Plan, "definition" | "errors"> & { compileScript: (source: string) => CompiledCode };

/** What a runner is made with. One that repeats or overlaps its `lists` runs them itself, with `runOperations`. */
type Site = Planning & Pick<PlannedOperation, "path" | "lists">;
type Compile<Of> = (operation: Of, site: Site) => Runner;

/** All outputs share one runner. */
const COMPILERS: { [Kind in Exclude<OperationKind, OutputKind>]: Compile<OperationOf<Kind>> } = {
  http: (operation, { definition }) => compileHttp(operation, definition),
  code: planScript,
  if: compileIf,
  set_variable: compileSetVariable,
  respond: compileRespond,
  fail: compileFail,
};

/** By default, scripts are parsed on this thread, which only suits a command. */
export function compileTool(
  definition: ToolDefinition,
  compileScript: Planning["compileScript"] = compileCode,
): Plan {
  const errors: Finding[] = [];
  const operations = Array.from(walkOperations(definition.operations), ({ operation }) => operation);
  return {
    definition,
    access: accessOf(definition.operations),
    requiredSecrets: [...new Set(operations.flatMap(requiredSecrets))],
    flow: traceRequestFlow(definition),
    checkArguments: planArguments(definition, errors),
    operations: planList(definition.operations, "", { definition, errors, compileScript }),
    readsClock: operations.some(readsClock),
    literalOrigins: [...new Set(operations.flatMap(literalOrigin))],
    errors,
  };
}

/** The findings that `checkTool` cannot make, since they need a compiler. */
export function findCompileErrors(definition: ToolDefinition): Finding[] {
  return compileTool(definition).errors;
}

function planArguments(definition: ToolDefinition, errors: Finding[]): CheckArguments {
  try {
    return compileArguments(definition.json_schema);
  } catch (error) {
    errors.push({
      path: "json_schema",
      code: "invalid_schema",
      message: `json_schema cannot be used: ${(error as Error).message}`,
    });
    return compileArguments({});
  }
}

function planList(operations: Operation[], parentPath: string, planning: Planning): PlannedOperation[] {
  return operations.map((operation, index) => {
    const path = `${parentPath}${index}`;
    const result = hasResult(operation) ? operation : undefined;
    const lists = mapChildLists(operation, (list, name) => planList(list, `${path}.${name}.`, planning));
    return {
      path,
      kind: operation.kind,
      runner: isOutput(operation)
        ? compileOutput(operation)
        : (COMPILERS[operation.kind] as Compile<Operation>)(operation, { ...planning, path, lists }),
      publish: result?.publish_fields.length ? compilePublish(result.publish_fields) : undefined,
      lists,
      continuesOnError: operation.on_error === "continue",
      silent: result?.silent ?? false,
      background: result?.background_execution ?? false,
    };
  });
}

function planScript(operation: OperationOf<"code">, { path, errors, compileScript }: Site): Runner {
  try {
    return compileCodeOperation(operation, compileScript(operation.config.source_ts));
  } catch (error) {
    const { message } = error as Error;
    errors.push({ path: `operations.${path}.config.source_ts`, code: "invalid_code", message });
    return () => {
      throw new OperationError("code_error", message);
    };
  }
}

function requiredSecrets(operation: Operation): string[] {
  return readsOf(operation)
    .filter(({ root, mayBeMissing }) => root === "secrets" && !(mayBeMissing && operation.kind === "code"))
    .map(({ key }) => key);
}

function readsClock(operation: Operation): boolean {
  return (
    operation.kind === "code" ||
    readsOf(operation).some(({ root, key }) => root === "system_vars" && CLOCK_KEYS.includes(key))
  );
}

function literalOrigin(operation: Operation): string[] {
  if (operation.kind !== "http") return [];
  const { base } = splitUrl(operation.config.url.trim());
  const url = base.includes("{{") ? null : URL.parse(base);
  return url?.protocol.startsWith("http") ? [url.origin] : [];
}
