import type { Step, Trace } from "@patchbay/definitions";
import { OperationError, type OutgoingRequest, type SentWrite, type WriteStep } from "@patchbay/engine";
import type { JsonObject } from "@patchbay/json";
import * as store from "@patchbay/persistence";
import type { CallsContext } from "../calls-context.ts";
import { digestOf } from "../digest-of.ts";
import type { LiveCall } from "../live-call.ts";
import { awaitRun } from "../runs/stored-runs.ts";
import type { PinnedTool } from "../runs/toolboxes.ts";
import { OnceMarks, REQUEST_MARK, STEP_MARK } from "./once-marks.ts";

/** Why a run sends nothing. */
export type Repeat =
  /** The earlier result still stands. */
  | { kind: "replay"; earlier: Trace }
  /** It may not, because other tools have acted since or only a part is the same. Asked for again, it runs. */
  | { kind: "held"; earlier: Trace; actedSince: string[] };

interface Wanted {
  marks: string[];
  /** Not taken, but another run's hold on one counts. */
  alsoCheck?: string[];
  /** The run acts as soon as it has them. */
  isWrite?: boolean;
  /** Whether this run would do all that the holder did. */
  isSameAs(holder: store.MarkHolder): boolean;
}

/** Keeps one run of a `once` tool from doing what another run of the call has done: before it starts, and at each write. */
export class OnceGuard {
  readonly #context: CallsContext;
  readonly #call: LiveCall;
  readonly #run: store.RunReference;
  readonly #marks: OnceMarks;
  readonly #steps: WriteStep[];
  readonly #taken = new Set<string>();
  readonly #approved: { sent: SentWrite; marks: string[] }[] = [];
  /** A script's writes can come side by side, and are decided one by one. */
  readonly #inTurn = store.takeTurns();
  #wasAskedAgain = false;
  #repeat: Repeat | undefined;

  constructor(
    context: CallsContext,
    call: LiveCall,
    run: { id: string; tool: PinnedTool; args: JsonObject },
  ) {
    this.#context = context;
    this.#call = call;
    this.#run = { callId: call.id, runId: run.id };
    this.#marks = new OnceMarks(run.tool, run.args, call.bag.values);
    this.#steps = run.tool.plan.flow.writeSteps.filter(({ onlyPrepares }) => !onlyPrepares);
  }

  /** `digest` is of the tool and all of its arguments, which is all that is known of a run from before there were marks. */
  checkRun(digest: string): Promise<Repeat | undefined> {
    const whole = this.#marks.ofRun();
    const steps = this.#steps.map((step) => this.#marks.ofPlannedStep(step));
    return this.#take({
      marks: [whole, ...steps],
      alsoCheck: [digest],
      isSameAs: ({ marks }) => marks.includes(whole) || holdsOnly(marks, STEP_MARK, steps),
    });
  }

  readonly approveWrite = (request: OutgoingRequest, sent: SentWrite): Promise<void> =>
    this.#inTurn(async () => {
      const step = this.#steps.find(({ path }) => path === sent.step.path);
      if (!step) return;
      const marks = [this.#marks.ofRequest(request), this.#marks.ofReachedStep(step)];
      this.#repeat ??= await this.#take({
        marks,
        isWrite: true,
        isSameAs: (holder) => holder.marks.filter((mark) => mark.startsWith(REQUEST_MARK)).length === 1,
      });
      if (this.#repeat) throw alreadySentError();
      this.#approved.push({ sent, marks });
    });

  /**
   * Keeps the marks of what the run did, and frees the others: a run that wrote nothing stands for no later one.
   * Gives the repeat that it met on its way, if it did, and whether it acted. `written` is what the run
   * itself wrote to userdata, which as a whole may already name the next order.
   */
  async settle(
    { steps }: Trace,
    written: JsonObject,
  ): Promise<{ repeat: Repeat | undefined; acted: boolean }> {
    // A background step may still be waiting to hear.
    await this.#inTurn(async () => {});
    const writes = this.#approved.filter(({ sent }) => sent.outcome !== "failed");
    const done = this.#steps.filter(
      ({ path }) =>
        writes.some(({ sent }) => sent.step.path === path) ||
        steps.some((step) => step.path === path && reachedPage(step)),
    );
    const kept = new Set([
      ...writes.flatMap(({ marks }) => marks),
      ...done.map((step) => this.#marks.ofPlannedStep(step)),
    ]);
    if (done.length > 0) kept.add(this.#marks.ofRun()).add(this.#marks.ofRun(written));

    const taken = [...kept].filter((mark) => !this.#taken.has(mark));
    const released = [...this.#taken].filter((mark) => !kept.has(mark));
    if (taken.length + released.length > 0)
      await store.persistently(() => store.setMarks(this.#context.database, this.#run, { taken, released }));
    return { repeat: this.#repeat, acted: done.length > 0 };
  }

  async #take(wanted: Wanted): Promise<Repeat | undefined> {
    const awaited = new Set<string>();
    for (;;) {
      const holders = await store.persistently(() => this.#takeIfFree(wanted));
      const [newest] = holders;
      if (!newest) return undefined;
      // It is too late for a replay, and two runs that both hold writes must not wait for each other.
      if (this.#approved.length > 0) throw alreadySentError();
      const running = holders.find(({ isRunning, runId }) => isRunning && !awaited.has(runId));
      if (!running) return store.persistently(() => this.#judge(holders, newest, wanted));
      awaited.add(running.runId);
      await this.#resultOf(running);
    }
  }

  /** Gives those who stand in the way, if any do. */
  #takeIfFree({ marks, alsoCheck = [], isWrite }: Wanted): Promise<store.MarkHolder[]> {
    return this.#context.database.transaction(async (transaction) => {
      await store.lockCall(transaction, this.#call.id);
      const holders = this.#wasAskedAgain
        ? []
        : await store.findMarkHolders(transaction, this.#run, [...marks, ...alsoCheck]);
      if (holders.length > 0) {
        if (!(await store.wasMarkedBefore(transaction, this.#run, this.#heldMark(holders)))) return holders;
        this.#wasAskedAgain = true;
      }
      await store.setMarks(transaction, this.#run, { taken: marks });
      if (isWrite) await store.noteActing(transaction, this.#run.runId);
      for (const mark of marks) this.#taken.add(mark);
      return [];
    });
  }

  async #judge(holders: store.MarkHolder[], newest: store.MarkHolder, wanted: Wanted): Promise<Repeat> {
    const { database } = this.#context;
    const earlier = await this.#resultOf(newest);
    const actedSince = await store.listToolsActingSince(
      database,
      { callId: this.#call.id, runId: newest.runId },
      this.#run.runId,
    );
    if (actedSince.length === 0 && wanted.isSameAs(newest)) return { kind: "replay", earlier };
    await store.setMarks(database, this.#run, { taken: [this.#heldMark(holders)] });
    return { kind: "held", earlier, actedSince };
  }

  /** Says that these very writes were held back because of these very runs. */
  #heldMark(holders: store.MarkHolder[]): string {
    const steps = this.#steps.map((step) => this.#marks.ofPlannedStep(step));
    return `held:${digestOf([steps, holders.map(({ runId }) => runId)])}`;
  }

  #resultOf({ runId }: store.MarkHolder): Promise<Trace> {
    return store.persistently(() => awaitRun(this.#context, this.#call.workspaceId, runId));
  }
}

function holdsOnly(marks: string[], kind: string, allowed: string[]): boolean {
  const ofKind = marks.filter((mark) => mark.startsWith(kind));
  return ofKind.length > 0 && ofKind.every((mark) => allowed.includes(mark));
}

function reachedPage({ kind, status, detail }: Step): boolean {
  return (
    kind === "frontend_rpc" &&
    (status !== "failed" || detail.host_error?.type === "timeout" || detail.answer !== undefined)
  );
}

function alreadySentError(): OperationError {
  return new OperationError(
    "refused",
    "a request was not sent, because an earlier run of this call has sent the same",
    {
      hint: "A tool with once sends each write one time in a call. If this one changes nothing, set read_only on it.",
    },
  );
}
