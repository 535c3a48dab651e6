import { headerNameProblem, scriptReadsOf, type OperationOf, type Step } from "@patchbay/definitions";
import { getMember, setMember, type JsonObject } from "@patchbay/json";
import { SandboxError, type CompiledCode, type Sandbox } from "@patchbay/sandbox";
import { assertSendableHeader, splitUrl } from "@patchbay/templating";
import { toRequest } from "../http/outgoing-request.ts";
import { sendRequest } from "../http/send-request.ts";
import { failFromHost, isTimeout, OperationError } from "../operation-error.ts";
import type { RunState } from "../run-state.ts";
import type { Runner } from "./runner.ts";

type Job = Parameters<Sandbox["run"]>[0];

export function compileCodeOperation(operation: OperationOf<"code">, code: CompiledCode): Runner {
  const reads = scriptReadsOf(operation);
  return async (run, step) => {
    const secrets = pick(run.secrets, reads.secrets.keys());
    // Rights and repeats are decided by what a script is known to read, so it must not be able to read more.
    const userdata = reads.readsAllUserdata ? run.userdata : pick(run.userdata, reads.userdata);
    const { args, vars, system_vars } = run;
    const timeoutMs = run.timeoutMs(operation);
    const deadline = performance.now() + timeoutMs;
    const { mocked } = run.host;
    // A mock can say that the deadline came during a request, which the script must not be able to catch.
    let mockedTimeout: OperationError | undefined;
    const noteTimeout = (error: unknown): never => {
      if (isTimeout(error)) mockedTimeout = error;
      throw error;
    };
    try {
      const value = await run.host.sandbox.run({
        code,
        timeoutMs,
        input: { args, tooldata: { ...run.tooldata }, secrets, userdata, vars, system_vars },
        fetch: (request) => guardedFetch(request, { run, step, deadline }).catch(noteTimeout),
        fixed: mocked?.fixed,
        log: (level, text) => void (step.detail.console ??= []).push({ level, text }),
      });
      if (mockedTimeout) throw mockedTimeout;
      step.detail.value = typeof value === "object" && value !== null ? value : { result: value };
      return { value: step.detail.value };
    } catch (error) {
      if (mockedTimeout) failFromHost(step, mockedTimeout);
      if (!(error instanceof SandboxError)) throw error;
      if (error.kind === "timeout") failFromHost(step, new OperationError("timeout", error.message));
      throw new OperationError("code_error", error.message);
    }
  };
}

function pick(object: JsonObject, keys: Iterable<string>): JsonObject {
  const picked: JsonObject = {};
  for (const key of keys) {
    const value = getMember(object, key);
    if (value !== undefined) setMember(picked, key, value);
  }
  return picked;
}

async function guardedFetch(
  { url, method, headers, body }: Parameters<Job["fetch"]>[0],
  attempt: { run: RunState; step: Step; deadline: number },
): ReturnType<Job["fetch"]> {
  for (const [name, value] of headers) {
    const problem = headerNameProblem(name);
    if (problem) throw new Error(problem);
    assertSendableHeader(name, value);
  }
  const request = toRequest({ method, url: splitUrl(url), headers, body });
  const { runSecrets } = attempt.run;
  // A script builds its own strings, so only a search tells which secrets they hold.
  const names = runSecrets.requestRedactor.find([url, ...headers.flat(), body].join("\n"));
  runSecrets.assertMayGo(
    names.map((name) => ({ name })),
    request,
  );
  const { status, headers: answerHeaders, text } = await sendRequest(request, attempt);
  return { status, headers: answerHeaders, body: text };
}
