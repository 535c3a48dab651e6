import { type MessagePort, Worker } from "node:worker_threads";

export interface DatabaseWorker {
  /** Resolves to nothing once the worker has exited. */
  ask(request: "connect" | "close"): Promise<MessagePort | undefined>;
}

export async function startWorker(file: URL, folder: string): Promise<DatabaseWorker> {
  const worker = new Worker(file, { workerData: folder, execArgv: [] });
  let failure: unknown;
  let exited = false;
  let answer: (port?: MessagePort) => void = () => {};
  worker.on("message", (message) => answer(message));
  worker.on("error", (error) => (failure = error));
  worker.on("exit", () => {
    exited = true;
    answer();
  });

  await new Promise((resolve) => (answer = resolve));
  if (exited) throw failure;
  return {
    async ask(request) {
      if (exited) return undefined;
      worker.postMessage(request);
      return new Promise((resolve) => (answer = resolve));
    },
  };
}
