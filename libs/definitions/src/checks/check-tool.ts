import {
  findBodyProblem,
  findHeader,
  findHostTokens,
  parseTemplate,
  suggest,
  type ValuePath,
} from "@patchbay/templating";
import { hasIdempotencyKey, isWrite } from "../operations/http-operation.ts";
import { readsOf, scriptReadsOf, type Read } from "../operations/operation-access.ts";
import { traitsOf } from "../operations/operation-traits.ts";
import type { Operation, OperationOf } from "../operations/operation.ts";
import type { Findings } from "../patchbay-error.ts";
import { describeShutOut, isShutOut, sendsOf } from "../secret-sends.ts";
import type { ToolDefinition } from "../tool-definition.ts";
import { checkArgumentNames, checkSentKeys } from "./check-blank-keys.ts";
import { declaredArguments } from "./declared-arguments.ts";
import { FindingsCollector } from "./findings-collector.ts";
import { secretsBehind, walkFlow, type Known } from "./walk-flow.ts";

/** What the checks need to know of the workspace. */
export interface ToolCheckContext {
  /** Each secret's allowed hosts, by name. */
  secrets: ReadonlyMap<string, readonly string[]>;
  publishedAgentIds: ReadonlySet<string>;
}

interface Site extends ToolCheckContext {
  findings: FindingsCollector;
  declared: Set<string>;
  known: Known;
  /** The path of the operation's `config`. */
  config: ValuePath;
}

const NAME_EACH_SECRET = "A script gets only the secrets that it names, so write each as input.secrets.NAME.";
const CREDENTIAL_HEADERS = new Set(["authorization", "x-api-key", "api-key", "cookie"]);

/** The checks at publish, but for the two that need a compiler: of `json_schema` and of `code`. */
export function checkTool(tool: ToolDefinition, context: ToolCheckContext): Findings {
  const findings = new FindingsCollector();
  const declared = declaredArguments(tool.json_schema);
  if (tool.operations.length === 0)
    findings.error(["operations"], "no_operations", "The tool has no operations.");
  checkArgumentNames(tool.json_schema, ["json_schema"], findings);
  walkFlow(tool.operations, (operation, path, known) => {
    const site: Site = { ...context, findings, declared, known, config: ["operations", ...path, "config"] };
    const reads = readsOf(operation);
    for (const read of reads) {
      checkRead(read, site);
      if (showsItsValues(operation)) checkNoSecret(read, site);
    }
    if (operation.kind === "http") checkRequest(operation, reads, site);
    for (const send of sendsOf(operation, known, reads)) {
      if (isShutOut(send, context.secrets))
        findings.warn([...site.config, ...send.path], "host_not_allowed", describeShutOut(send));
    }
    const hidden = operation.kind === "code" && scriptReadsOf(operation).hiddenSecret;
    if (hidden)
      findings.error([...site.config, "source_ts"], "unnamed_secret", `${hidden}. ${NAME_EACH_SECRET}`);
    const target = operation.kind === "handoff" ? operation.config.target_agent_id : undefined;
    if (target !== undefined && !context.publishedAgentIds.has(target)) {
      findings.error(
        [...site.config, "target_agent_id"],
        "unpublished_agent",
        "The agent to hand off to does not exist or is not published.",
      );
    }
  });
  return findings.toFindings();
}

function checkRead(
  { root, key, path, mayBeMissing }: Read,
  { findings, declared, known, secrets, config }: Site,
): void {
  const at = [...config, ...path];
  if (root === "args" && !declared.has(key)) {
    findings.error(
      at,
      "undeclared_argument",
      `The argument '${key}' is not declared in json_schema.${suggest(key, declared)}`,
    );
  } else if (root === "secrets" && !secrets.has(key)) {
    findings.error(
      at,
      "unknown_secret",
      `The secret '${key}' does not exist.${suggest(key, secrets.keys())}`,
    );
  } else if (root === "tooldata" && !known.tooldata.has(key)) {
    findings.error(
      at,
      "unpublished_tooldata",
      `Nothing earlier publishes the tooldata key '${key}'.${suggest(key, known.tooldata.keys())}`,
    );
  } else if (root === "tooldata" && !known.tooldata.get(key) && !mayBeMissing) {
    findings.warn(
      at,
      "tooldata_sometimes_set",
      `The tooldata key '${key}' is set only on some paths. Give it a ?? fallback.`,
    );
  } else if (root === "userdata" && !known.userdata.get(key) && !mayBeMissing) {
    findings.warn(
      at,
      "userdata_not_published",
      `The userdata key '${key}' is read before this tool publishes it, so the call must already have it.`,
    );
  }
}

function showsItsValues(operation: Operation): boolean {
  return (
    traitsOf(operation).showsConfig ||
    (operation.kind === "set_variable" && operation.config.store === "userdata")
  );
}

function checkNoSecret(read: Read, { findings, known, config }: Site): void {
  for (const name of secretsBehind(read, known)) {
    findings.error(
      [...config, ...read.path],
      "secret_exposed",
      `The secret '${name}' would reach the model, the caller or userdata here.`,
    );
  }
}

function checkRequest({ config: request }: OperationOf<"http">, reads: Read[], site: Site): void {
  const { findings, config } = site;
  for (const { root, key, path } of reads) {
    const [field, name = ""] = path;
    if (root === "args" && field === "headers" && CREDENTIAL_HEADERS.has(String(name).toLowerCase())) {
      findings.warn(
        [...config, ...path],
        "credential_from_arguments",
        `The '${name}' header reads args.${key}, so the model chooses the credential. Use a secret.`,
      );
    }
  }
  checkSentKeys(request.query, { path: [...config, "query"], noun: "query parameter" }, findings);
  checkSentKeys(request.body, { path: [...config, "body"], noun: "field of the body" }, findings);
  const contentType = findHeader(Object.entries(request.headers), "content-type");
  const bodyProblem = contentType?.includes("{{") ? undefined : findBodyProblem(request.body, contentType);
  if (bodyProblem) findings.error([...config, "body"], "unwritable_body", `Here ${bodyProblem}.`);
  checkDestination({ url: request.url, path: ["url"] }, reads, site);
  if (request.auth?.type === "oauth2") {
    const credentials = reads.filter(({ path }) => path[0] === "auth");
    checkDestination({ url: request.auth.token_url, path: ["auth", "token_url"] }, credentials, site);
  }
  if (request.auth && Object.keys(request.headers).some((name) => name.toLowerCase() === "authorization")) {
    findings.error([...config, "auth"], "conflicting_auth", "Use either auth or an Authorization header.");
  }
  if (request.retry && isWrite(request) && !hasIdempotencyKey(Object.keys(request.headers))) {
    findings.error(
      [...config, "retry"],
      "unsafe_retry",
      `Retrying a ${request.method} could act twice. Add an Idempotency-Key header, such as {{system_vars.run_id}}, or set read_only if it changes nothing.`,
    );
  }
}

function checkDestination(
  { url, path }: { url: string; path: ValuePath },
  reads: Read[],
  { findings, known, secrets, config }: Site,
): void {
  const at = [...config, ...path];
  const [opening, ...others] = parseTemplate(url.trim());
  const isStart = typeof opening === "string" && others.length > 0 && /^https?(:\/\/)?$/i.test(opening);
  if (typeof opening !== "object" && !isStart && !/^https?:\/\/[^/?#]/i.test(opening ?? "")) {
    findings.error(at, "invalid_url", "The URL must start with http:// or https:// and a host.");
  }
  const chosen = findHostTokens(url).find(
    ({ root }) => root === "args" || root === "userdata" || root === "tooldata",
  );
  if (!chosen) return;
  for (const name of reads.flatMap((read) => secretsBehind(read, known))) {
    if (secrets.get(name)?.length !== 0) continue;
    findings.error(
      at,
      "secret_to_dynamic_host",
      `The secret '${name}' would go to a host that {{${chosen.name}}} chooses. Give the secret allowed_hosts.`,
    );
  }
}
