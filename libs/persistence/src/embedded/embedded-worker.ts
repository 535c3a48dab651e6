// Answers "connect" with a message port that speaks PostgreSQL's wire protocol, and "close" by shutting down.
import { MessageChannel, type MessagePort, parentPort, workerData } from "node:worker_threads";
import { openPglite } from "./open-pglite.ts";

/** How PGlite unwinds after an ordinary SQL error. */
const SQL_ERROR_STATUS = 100;

const parent = parentPort as MessagePort;
const pglite = await openPglite(workerData as string);
let connection: MessagePort | undefined;
let greeting: Uint8Array | undefined;

// PGlite swallows a panic (such as a full disk during a commit) and carries on in an unknown state. Do as
// PostgreSQL does: stop at once, and recover from the log. In a worker, `exit` ends only the thread.
const step = pglite.Module._PostgresMainLoopOnce;
pglite.Module._PostgresMainLoopOnce = () => {
  try {
    step();
  } catch (error) {
    if ((error as { status?: number }).status === SQL_ERROR_STATUS) throw error;
    // PostgreSQL's last words name the cause.
    sendAnswer();
    process.exit(1);
  }
};

let chunks: Uint8Array[] = [];

/** Runs at once: only the promise is asynchronous. PGlite's other entrances would also parse and keep every answer. */
function execute(request: Uint8Array): void {
  void pglite.execProtocolRawStream(request, {
    syncToFs: false,
    onRawData: (bytes) => chunks.push(bytes.slice()),
  });
}

function takeAnswer(): Uint8Array<ArrayBuffer> {
  const answer = new Uint8Array(Buffer.concat(chunks));
  chunks = [];
  return answer;
}

function sendAnswer(): void {
  const answer = takeAnswer();
  connection?.postMessage(answer, [answer.buffer]);
}

async function connect(): Promise<void> {
  connection?.close();
  const { port1: port, port2: remote } = new MessageChannel();
  connection = port;
  // The session outlives its connections, so clear away the last one's transaction and prepared statements.
  await pglite.exec("ROLLBACK");
  await pglite.exec("DISCARD ALL");

  port.once("message", (startup: Uint8Array) => {
    if (!greeting) {
      execute(startup);
      greeting = takeAnswer();
    }
    port.postMessage(greeting);
    port.on("message", (request: Uint8Array) => {
      if (port !== connection) return;
      execute(request);
      sendAnswer();
    });
  });
  parent.postMessage(remote, [remote]);
}

async function close(): Promise<void> {
  connection?.close();
  await pglite.close();
  process.exit(0);
}

parent.on("message", (request: "connect" | "close") => void (request === "connect" ? connect() : close()));
parent.postMessage("ready");
