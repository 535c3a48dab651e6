import { Worker } from "node:worker_threads";
import { PatchbayError } from "@patchbay/definitions";
import type { OpenApiAnswer, OpenApiJob, OpenApiReading } from "./openapi/read-openapi.ts";

const WORKER_FILE = new URL("../dist/openapi-worker.mjs", import.meta.url);
const MAX_SECONDS = 30;
const MAX_HEAP_MB = 768;
const MAX_WAITING = 4;

let queue: Promise<unknown> = Promise.resolve();
let waiting = 0;

/** Reads documents off the main thread and one at a time, so that no live call waits for a large one. */
export async function readInWorker(job: OpenApiJob): Promise<OpenApiReading> {
  if (waiting >= MAX_WAITING)
    throw new PatchbayError("TOO_MANY_REQUESTS", "Other documents are being read. Try again in a moment.");
  waiting++;
  const reading = queue.then(() => read(job));
  queue = reading.catch(() => {}).finally(() => waiting--);
  return reading;
}

async function read(job: OpenApiJob): Promise<OpenApiReading> {
  const resourceLimits = { maxOldGenerationSizeMb: MAX_HEAP_MB };
  const worker = new Worker(WORKER_FILE, { workerData: job, execArgv: [], resourceLimits });
  let timer: NodeJS.Timeout | undefined;
  try {
    const answer = await new Promise<OpenApiAnswer>((resolve, reject) => {
      const refuse = (limit: string): void =>
        resolve({ refusal: `Reading the document takes more than ${limit}. Import a part of it.` });
      timer = setTimeout(refuse, MAX_SECONDS * 1000, `${MAX_SECONDS} seconds`);
      worker.on("message", resolve);
      worker.on("error", (error: NodeJS.ErrnoException) =>
        error.code === "ERR_WORKER_OUT_OF_MEMORY" ? refuse(`${MAX_HEAP_MB} MB`) : reject(error),
      );
    });
    if ("refusal" in answer) throw new PatchbayError("BAD_REQUEST", answer.refusal);
    return answer;
  } finally {
    clearTimeout(timer);
    await worker.terminate();
  }
}
