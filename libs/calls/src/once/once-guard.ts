import type { Step, Trace } from "@patchbay/definitions";
import { OperationError, type OutgoingRequest, type SentWrite, type WriteStep } from "@patchbay/engine";
import type { JsonObject } from "@patchbay/json";
import * as store from "@patchbay/persistence";
import type { CallsContext } from "../calls-context.ts";
import { digestOf } from "../digest-of.ts";
import type { LiveCall } from "../live-call.ts";
import { awaitRun } from "../runs/stored-runs.ts";
import type { PinnedTool } from "../runs/toolboxes.ts";
import { OnceMarks, REQUEST_MARK } from "./once-marks.ts";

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
  /** Whether this run would do just what the holder did. */
  isSameAs(holder: store.MarkHolder): boolean;
}

export interface GuardedRun {
  id: string;
  /** Of its tool and all of its arguments. */
  digest: string;
  tool: PinnedTool;
  args: JsonObject;
  /** What it has written to userdata so far. The userdata as a whole may already name the next order. */
  written: JsonObject;
}

/** Keeps one run of a `once` tool from doing what another run of the call has done: before it starts, and at each write. */
export class OnceGuard {
  readonly #context: CallsContext;
  readonly #call: LiveCall;
  readonly #guarded: GuardedRun;
  readonly #run: store.RunReference;
  readonly #marks: OnceMarks;
  readonly #steps: WriteStep[];
  #taken = new Set<string>();
  readonly #approved: { sent: SentWrite; marks: string[] }[] = [];
  /** A script's writes can come side by side, and are decided one by one. */
  readonly #enqueue = store.oneAtATime();
  #wasAskedAgain = false;
  /** Someone else changed its inputs before a write, so they no longer tell what it sent. */
  #inputsMoved = false;
  #repeat: Repeat | undefined;

  constructor(context: CallsContext, call: LiveCall, run: GuardedRun) {
    this.#context = context;
    this.#call = call;
    this.#guarded = run;
    this.#run = { callId: call.id, runId: run.id };
    this.#marks = new OnceMarks(run.tool, run.args, call.bag.values);
    this.#steps = run.tool.plan.flow.writeSteps.filter(({ signsIn }) => !signsIn);
  }

  checkRun(): Promise<Repeat | undefined> {
    const whole = [this.#marks.ofRun(), this.#marks.ofPlan(this.#steps)];
    return this.#take({
      marks: [...whole, ...this.#steps.map((step) => this.#marks.ofPlannedStep(step))],
      // All that is known of a run from before there were marks.
      alsoCheck: [this.#guarded.digest],
      // A page's handler is not asked for like a write.
      isWrite: this.#steps.some(({ kind }) => kind === "frontend_rpc"),
      isSameAs: ({ marks }) => whole.some((mark) => marks.includes(mark)),
    });
  }

  readonly approveWrite = (request: OutgoingRequest, sent: SentWrite): Promise<void> =>
    this.#enqueue(async () => {
      const step = this.#steps.find(({ path }) => path === sent.step.path);
      if (!step) return;
      const { id, digest, tool, args, written } = this.#guarded;
      this.#inputsMoved ||=
        new OnceMarks(tool, args, this.#call.bag.values).ofRun() !== this.#marks.ofRun(written);
      const marks = [
        this.#marks.ofRequest(request, id),
        ...(this.#inputsMoved ? [] : [this.#marks.ofReachedStep(step)]),
      ];
      // Only then is it certain that no other write would follow this one.
      const isAllItDoes = this.#steps.length === 1 && step.kind === "http";
      this.#repeat ??= await this.#take({
        marks,
        isWrite: true,
        isSameAs: (holder) =>
          isAllItDoes ||
          (holder.digest === digest &&
            holder.marks.filter((mark) => mark.startsWith(REQUEST_MARK)).length === 1),
      });
      if (this.#repeat) throw alreadySentError();
      this.#approved.push({ sent, marks });
    });

  /**
   * Keeps the marks of what the run did, and frees the others: a run that wrote nothing stands for no later one.
   * Gives the repeat that it met on its way, if it did, and whether it acted. Call it again after background steps.
   */
  async settle(steps: Step[]): Promise<{ repeat: Repeat | undefined; acted: boolean }> {
    // A background step may still be waiting to hear.
    await this.#enqueue(async () => {});
    const writes = this.#approved.filter(({ sent }) => sent.outcome !== "failed");
    const done = this.#steps.filter(
      ({ path }) =>
        writes.some(({ sent }) => sent.step.path === path) ||
        steps.some((step) => step.path === path && reachedPage(step)),
    );
    const kept = new Set(writes.flatMap(({ marks }) => marks));
    if (done.length > 0 && !this.#inputsMoved) {
      for (const step of done) kept.add(this.#marks.ofPlannedStep(step));
      kept
        .add(this.#marks.ofRun())
        .add(this.#marks.ofRun(this.#guarded.written))
        .add(this.#marks.ofPlan(this.#steps));
    }

    const taken = [...kept].filter((mark) => !this.#taken.has(mark));
    const released = [...this.#taken].filter((mark) => !kept.has(mark));
    if (taken.length + released.length > 0)
      await store.persistently(() => store.setMarks(this.#context.database, this.#run, { taken, released }));
    this.#taken = kept;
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
        if (!(await store.wasJustMarked(transaction, this.#run, this.#heldMark(holders)))) return holders;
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
    return `held:${digestOf([this.#marks.ofPlan(this.#steps), holders.map(({ runId }) => runId)])}`;
  }

  async #resultOf({ runId }: store.MarkHolder): Promise<Trace> {
    return (await store.persistently(() => awaitRun(this.#context, this.#call.workspaceId, runId))).trace;
  }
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
