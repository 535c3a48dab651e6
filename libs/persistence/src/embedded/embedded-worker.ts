// Speaks PostgreSQL's wire protocol over the message port that it was last given.
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { openPglite } from "./open-pglite.ts";

const parent = parentPort as MessagePort;
const pglite = await openPglite(workerData as string);
let connection: MessagePort | undefined;
let greeting: Uint8Array | undefined;

/** Runs at once: only the promise is asynchronous. The other ways in would also parse and keep every answer. */
function execute(request: Uint8Array): Uint8Array {
  const chunks: Uint8Array[] = [];
  // A rejection is left unhandled on purpose: it ends the worker, and the next one recovers from the log.
  void pglite.execProtocolRawStream(request, {
    syncToFs: false,
    onRawData: (bytes) => chunks.push(bytes.slice()),
  });
  return chunks.length === 1 ? (chunks[0] as Uint8Array) : new Uint8Array(Buffer.concat(chunks));
}

async function accept(port: MessagePort): Promise<void> {
  connection?.close();
  connection = port;
  // The session outlives its connections, so clear away the last one's transaction and prepared statements.
  await pglite.exec("ROLLBACK");
  await pglite.exec("DISCARD ALL");

  port.once("message", (startup: Uint8Array) => {
    port.postMessage((greeting ??= execute(startup)));
    port.on("message", (request: Uint8Array) => {
      if (port !== connection) return;
      const answer = execute(request);
      port.postMessage(answer, [answer.buffer as ArrayBuffer]);
    });
  });
}

async function close(): Promise<void> {
  connection?.close();
  await pglite.close();
  parent.postMessage("closed");
}

parent.on(
  "message",
  (message: MessagePort | "close") => void (message === "close" ? close() : accept(message)),
);
parent.postMessage("ready");
