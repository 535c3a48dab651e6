import { parentPort, type MessagePort } from "node:worker_threads";
import type { Slice, WorkerMessage } from "../protocol.ts";
import { createInterpreter } from "./create-interpreter.ts";

const port = parentPort as MessagePort;
const post = (message: WorkerMessage, transfer?: ArrayBuffer[]): void => port.postMessage(message, transfer);

// QuickJS takes its local time from this method. Scripts run in UTC, whatever the server's zone.
Date.prototype.getTimezoneOffset = () => 0;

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
