import { constants, getPriority, setPriority } from "node:os";
import { parentPort, type MessagePort } from "node:worker_threads";
import type { Slice, WorkerMessage } from "../protocol.ts";
import { createInterpreter } from "./create-interpreter.ts";

const port = parentPort as MessagePort;
const post = (message: WorkerMessage, transfer?: ArrayBuffer[]): void => port.postMessage(message, transfer);

// QuickJS takes its local time from this method. Scripts run in UTC, whatever the server's zone.
Date.prototype.getTimezoneOffset = () => 0;

// An endless loop must yield to the thread that serves calls. Only Linux keeps a priority for each thread.
if (process.platform === "linux" && getPriority() < constants.priority.PRIORITY_BELOW_NORMAL)
  setPriority(constants.priority.PRIORITY_BELOW_NORMAL);

const interpreter = await createInterpreter(post);

port.on("message", (slice: Slice) => {
  const outcome = interpreter.run(slice);
  const reusable = interpreter.isReusable();
  post(
    { type: "ended", outcome, reusable },
    outcome.type === "suspended" ? [outcome.script.image.pages] : [],
  );
  // After the answer, so that nobody waits for it.
  if (reusable) interpreter.reset();
});
post({ type: "ready" });
