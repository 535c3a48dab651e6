import {
  scriptReadsOf,
  isWrite,
  readsOf,
  traitsOf,
  walkFlow,
  writesOf,
  type Known,
  type Operation,
  type OperationOf,
  type ToolDefinition,
} from "@patchbay/definitions";
import { isAboutCall, wholeTokenOf } from "@patchbay/templating";

/**
 * Something that a run starts with, as a token names it: `args.amount`, `userdata.order_id`. `args.*` and `userdata.*`
 * are all of their keys, which is what a script may take.
 */
export type Input = `${"args" | "userdata" | "vars" | "system_vars"}.${string}`;

/** An operation that may change something outside. */
export interface WriteStep {
  path: string;
  kind: Operation["kind"];
  /** What reaches the request, also through earlier results. */
  sends: Input[];
  /** What the branches around it test. */
  tests: Input[];
  /** It sends nothing about the person, and its answer goes into a later request's header. */
  signsIn: boolean;
}

export interface RequestFlow {
  writeSteps: WriteStep[];
  /** All that reaches any request, or decides whether it is sent. */
  inputs: Input[];
  /** What the tree reads of userdata before it has written it, for a request or for anything else. */
  userdataNeeded: Input[];
}

/** An input, or the path of a step whose result was used. */
type Source = Input | `step.${string}`;

/** Follows a tool's inputs to its requests. Where it cannot tell, an input counts as reaching them. */
export function traceRequestFlow({ operations }: ToolDefinition): RequestFlow {
  const stored = new Map<string, Source[]>();
  const conditions = new Map<string, Source[]>();
  const requests: { operation: Operation; path: string; sends: Source[]; tests: Source[] }[] = [];
  /** Keys that a `set_variable` leaves as they are when its token is missing. */
  const maybeKept = new Set<string>();
  const userdataNeeded = new Set<Input>();

  const sourcesOf = (name: string, known: Known): Source[] => {
    if (name.endsWith(".*")) {
      const written = [...stored].flatMap(([key, sources]) =>
        key.startsWith(name.slice(0, -1)) ? sources : [],
      );
      return name === "tooldata.*" ? written : [name as Input, ...written];
    }
    const isOwn = name.startsWith("tooldata.") || (isWritten(name, known) && !maybeKept.has(name));
    return [...(isOwn ? [] : [name as Input]), ...(stored.get(name) ?? [])];
  };

  const inHeaders = new Set<Source>();

  walkFlow(operations, (operation, segments, known) => {
    const path = segments.join(".");
    const names = namesReadBy(operation);
    for (const name of names)
      if (name.startsWith("userdata.") && !isWritten(name, known)) userdataNeeded.add(name as Input);
    const sends = distinct(names.flatMap((name) => sourcesOf(name, known)));
    const tests = distinct(
      [...conditions].flatMap(([at, sources]) => (path.startsWith(`${at}.`) ? sources : [])),
    );
    for (const {
      root,
      key,
      path: [field],
    } of readsOf(operation))
      if (field === "headers") for (const source of sourcesOf(`${root}.${key}`, known)) inHeaders.add(source);
    if (traitsOf(operation).children) conditions.set(path, sends);
    if (reachesOutside(operation)) requests.push({ operation, path, sends, tests });
    for (const { store, key } of writesOf(operation)) {
      const name = `${store}.${key}`;
      stored.set(name, distinct<Source>([...(stored.get(name) ?? []), ...sends, ...tests, `step.${path}`]));
      if (operation.kind === "set_variable" && mayWriteNothing(operation)) maybeKept.add(name);
    }
  });

  // A page's handler may do anything, but beside a write it is taken to show the result.
  const toNetwork = requests.filter(({ operation }) => traitsOf(operation).actsOn === "network");
  const writes = toNetwork.filter(({ operation }) => operation.kind !== "http" || isWrite(operation.config));
  const acting = writes.length > 0 ? writes : requests.filter((request) => !toNetwork.includes(request));
  const sent = [...toNetwork, ...acting];
  return {
    userdataNeeded: [...userdataNeeded],
    inputs: inputsAmong(sent.flatMap(({ sends, tests }) => [...sends, ...tests])),
    writeSteps: acting.map(({ operation, path, sends, tests }) => ({
      path,
      kind: operation.kind,
      sends: inputsAmong(sends),
      tests: inputsAmong(tests),
      signsIn:
        inHeaders.has(`step.${path}`) && inputsAmong(sends).every((input) => input.startsWith("vars.")),
    })),
  };
}

function isWritten(name: string, { userdata }: Known): boolean {
  return name.startsWith("userdata.") && userdata.get(name.slice("userdata.".length)) === true;
}

function namesReadBy(operation: Operation): string[] {
  if (operation.kind !== "code")
    return readsOf(operation)
      .filter(isAboutCall)
      .map(({ root, key }) => `${root}.${key}`);
  const { args, readsAllArgs, userdata, readsAllUserdata } = scriptReadsOf(operation);
  return [
    "tooldata.*",
    ...Array.from(readsAllArgs ? ["*"] : args, (key) => `args.${key}`),
    ...Array.from(readsAllUserdata ? ["*"] : userdata, (key) => `userdata.${key}`),
  ];
}

function reachesOutside(operation: Operation): boolean {
  if (operation.kind === "code") return /\b(?:fetch|globalThis)\b/.test(operation.config.source_ts);
  return traitsOf(operation).actsOn !== null;
}

function mayWriteNothing({ config }: OperationOf<"set_variable">): boolean {
  const token = wholeTokenOf(config.value);
  return token !== undefined && token.fallback === undefined && token.root !== "tooldata";
}

function inputsAmong(sources: Source[]): Input[] {
  return distinct(sources.filter((source): source is Input => !source.startsWith("step.")));
}

function distinct<Value>(values: Value[]): Value[] {
  return [...new Set(values)];
}
