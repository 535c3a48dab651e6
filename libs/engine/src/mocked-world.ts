import { walkOperations, type Mock, type OperationKind, type ToolDefinition } from "@patchbay/definitions";
import type { JsonValue } from "@patchbay/json";
import type { GuardedRequest, GuardedResponse } from "@patchbay/network-guard";
import { NetworkError } from "@patchbay/network-guard/network-error";
import { digestSteps } from "./digest-steps.ts";
import { OperationError } from "./operation-error.ts";

interface StepMocks {
  unused: Mock[];
  last?: Mock;
}

/** Answers one run from its mocks. A step's mocks answer in turn, and the last one whatever remains. */
export class MockedWorld {
  /** What scripts get for the time, and where their random numbers start. */
  readonly fixed: { now: number; seed: string };
  /** The first step that sent a request and had no mock. */
  unansweredStep: string | undefined;
  readonly #kinds = new Map<string, OperationKind>();
  readonly #unclaimed = new Map<string, Mock[]>();
  readonly #claimed = new Map<string, StepMocks>();

  constructor(tool: ToolDefinition, mocks: Mock[], fixed: MockedWorld["fixed"]) {
    this.fixed = fixed;
    for (const { operation, path } of walkOperations(tool.operations))
      this.#kinds.set(path.join("."), operation.kind);
    for (const mock of mocks)
      this.#unclaimed.set(mock.path, [...(this.#unclaimed.get(mock.path) ?? []), mock]);
    if (mocks.some((mock) => mock.step_digest)) this.#claimByDigest(digestSteps(tool));
  }

  async send({ origin, path }: GuardedRequest, stepPath: string): Promise<GuardedResponse> {
    const mock = this.#take(stepPath, origin + path);
    if (!mock) {
      this.unansweredStep ??= stepPath;
      throw new OperationError("tool_config", `step ${stepPath} has no mock`, {
        hint: "A run with mocks sends nothing, so each request needs one.",
      });
    }
    if (mock.failure) throw new NetworkError(mock.failure.kind, mock.failure.message, mock.failure);
    return {
      status: mock.status,
      headers: Object.fromEntries(
        Object.entries(mock.headers).map(([name, value]) => [name.toLowerCase(), value]),
      ),
      body: Buffer.from(typeof mock.body === "string" ? mock.body : (JSON.stringify(mock.body) ?? "")),
      timings: { connect_ms: 0, wait_ms: 0, download_ms: 0 },
    };
  }

  /** What the call answers to an output. */
  answer(stepPath: string): JsonValue | undefined {
    return this.#take(stepPath)?.body;
  }

  token(stepPath: string, url: string): string {
    if (this.#mocksOf(stepPath, url).unused[0]?.error) this.#take(stepPath);
    return "[redacted:oauth_token]";
  }

  /** A request is tried again only if there is another answer for it. */
  hasMore(stepPath: string): boolean {
    return this.#mocksOf(stepPath).unused.length > 0;
  }

  #take(stepPath: string, url?: string): Mock | undefined {
    const mocks = this.#mocksOf(stepPath, url);
    // A script's parallel requests may start in another order.
    const index =
      url === undefined
        ? 0
        : Math.max(
            0,
            mocks.unused.findIndex((mock) => mock.url === url),
          );
    const mock = (mocks.last = mocks.unused.splice(index, 1)[0] ?? mocks.last);
    if (mock?.error) throw new OperationError(mock.error.type, mock.error.message);
    return mock;
  }

  /** Before the run, so that no new step can take the mocks of one that runs after it. Twins go in running order. */
  #claimByDigest(digests: Map<string, string>): void {
    const recorded = [...this.#unclaimed];
    for (const [path, mocks] of recorded) {
      const digest = mocks[0]?.step_digest;
      const [step, twin] = [...digests.keys()].filter((other) => digests.get(other) === digest);
      const hadTwin = recorded.some(([other, [first]]) => other !== path && first?.step_digest === digest);
      if (step === undefined || twin !== undefined || hadTwin) continue;
      this.#claimed.set(step, { unused: mocks });
      this.#unclaimed.delete(path);
    }
  }

  /** A step that was edited as well as moved finds its mocks by their URL, or else by their kind. */
  #mocksOf(stepPath: string, url?: string): StepMocks {
    let mocks = this.#claimed.get(stepPath);
    if (mocks) return mocks;
    const kind = this.#kinds.get(stepPath);
    const firsts = [...this.#unclaimed.values()].flatMap(([first]) => first ?? []);
    const found =
      firsts.find((mock) => mock.kind === kind && url !== undefined && mock.url === url) ??
      firsts.find((mock) => mock.kind === kind && this.#kinds.get(mock.path) !== kind) ??
      firsts.find((mock) => mock.path === stepPath && (mock.kind ?? kind) === kind);
    mocks = { unused: (found && this.#unclaimed.get(found.path)) ?? [] };
    if (found) this.#unclaimed.delete(found.path);
    this.#claimed.set(stepPath, mocks);
    return mocks;
  }
}
