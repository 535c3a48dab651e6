import { Worker } from "node:worker_threads";
import { MAX_WORKERS, MAX_WORKERS_PER_OWNER } from "./limits.ts";
import type { Effect, Slice, SliceOutcome, WorkerMessage } from "./protocol.ts";

export interface Task {
  slice: Slice;
  owner: string | undefined;
  onEffect(effect: Effect): void;
  onOutcome(outcome: SliceOutcome): void;
  onCrash(error: Error): void;
}

/** How many workers are kept for short slices, beside those that long ones occupy. */
const FREE_WORKERS = 2;
const LONG_SLICE_MS = 50;
const SURPLUS_LIFE_MS = 30_000;

/** Gives each slice a worker to itself, and adds workers as long slices tie them up. */
export class WorkerPool {
  readonly #workers = new Set<Worker>();
  readonly #idle = new Set<Worker>();
  readonly #busy = new Map<Worker, { task: Task; since: number }>();
  readonly #queue = new Set<Task>();
  #nextLook: NodeJS.Timeout | undefined;
  #shrinking: NodeJS.Timeout | undefined;

  submit(task: Task): void {
    this.#queue.add(task);
    this.#balance();
  }

  /** QuickJS's own interrupt can be outrun, so a running slice is stopped by ending its thread. */
  cancel(task: Task): void {
    if (this.#queue.delete(task)) return;
    for (const [worker, running] of this.#busy) if (running.task === task) void this.#stop(worker);
    this.#balance();
  }

  async close(): Promise<void> {
    clearTimeout(this.#nextLook);
    clearTimeout(this.#shrinking);
    this.#queue.clear();
    await Promise.all([...this.#workers].map((worker) => this.#stop(worker)));
  }

  #balance(): void {
    for (const worker of this.#idle) {
      const [task] = this.#startable();
      if (!task) break;
      this.#assign(worker, task);
    }
    if (this.#queue.size === 0 && this.#busy.size === 0) return;

    const longAgo = performance.now() - LONG_SLICE_MS;
    const long = [...this.#busy.values()].filter(({ since }) => since < longAgo).length;
    // When only long slices are running, those in the queue may be as long: each gets a worker.
    const isBlocked = long > 0 && long === this.#busy.size;
    const wanted = Math.min(
      MAX_WORKERS,
      long + Math.max(FREE_WORKERS, isBlocked ? [...this.#startable()].length : 0),
    );
    while (this.#workers.size < wanted) this.#start();
    if (wanted > FREE_WORKERS) this.#postponeShrinking();

    this.#nextLook ??= setTimeout(() => {
      this.#nextLook = undefined;
      this.#balance();
    }, LONG_SLICE_MS).unref();
  }

  /** The queue, less what would take an owner past its share of the workers. */
  *#startable(): Generator<Task> {
    const taken = new Map<string | undefined, number>();
    const take = ({ owner }: Task): number => taken.set(owner, (taken.get(owner) ?? 0) + 1).get(owner) ?? 0;
    for (const { task } of this.#busy.values()) take(task);
    for (const task of this.#queue) if (take(task) <= MAX_WORKERS_PER_OWNER) yield task;
  }

  #assign(worker: Worker, task: Task): void {
    this.#idle.delete(worker);
    this.#queue.delete(task);
    this.#busy.set(worker, { task, since: performance.now() });
    worker.postMessage(task.slice, task.slice.type === "resume" ? [task.slice.script.image.pages] : []);
  }

  #postponeShrinking(): void {
    clearTimeout(this.#shrinking);
    this.#shrinking = setTimeout(() => {
      for (const worker of this.#idle) if (this.#workers.size > FREE_WORKERS) void this.#stop(worker);
    }, SURPLUS_LIFE_MS).unref();
  }

  #start(): void {
    const worker = new Worker(new URL("../dist/sandbox-worker.mjs", import.meta.url), {
      env: {},
      execArgv: [],
      // The thread's stack must outlast QuickJS's own limit, which gives the script a proper error.
      resourceLimits: { stackSizeMb: 64, maxOldGenerationSizeMb: 256 },
    });
    worker.on("message", (message: WorkerMessage) => this.#onMessage(worker, message));
    worker.on("error", (error) => this.#onCrash(worker, error));
    worker.unref();
    this.#workers.add(worker);
  }

  #onMessage(worker: Worker, message: WorkerMessage): void {
    if (!this.#workers.has(worker)) return;
    const task = this.#busy.get(worker)?.task;
    if (message.type === "log" || message.type === "fetch") return task?.onEffect(message);

    this.#busy.delete(worker);
    if (message.type === "ready" || message.reusable) this.#idle.add(worker);
    else void this.#stop(worker);
    if (message.type === "ended") task?.onOutcome(message.outcome);
    this.#balance();
  }

  #onCrash(worker: Worker, cause: Error): void {
    if (!this.#workers.has(worker)) return;
    const task = this.#busy.get(worker)?.task;
    void this.#stop(worker);
    const error = new Error(`the sandbox's worker stopped: ${cause.message}`, { cause });
    task?.onCrash(error);
    // With no worker able to start, waiting would only turn this error into a timeout.
    if (!task && this.#idle.size + this.#busy.size === 0)
      for (const queued of this.#queue) queued.onCrash(error);
  }

  #stop(worker: Worker): Promise<number> {
    this.#workers.delete(worker);
    this.#idle.delete(worker);
    this.#busy.delete(worker);
    return worker.terminate();
  }
}
