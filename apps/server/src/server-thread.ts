import { once } from "node:events";
import { type MessagePort, parentPort } from "node:worker_threads";
import { reportFailure } from "./cli/report-failure.ts";
import { readSettings } from "./settings.ts";
import { startServer } from "./start-server.ts";

try {
  const server = await startServer(readSettings(process.env));
  // A request to stop that came during the start has waited here.
  await once(parentPort as MessagePort, "message");
  await server.close();
  process.exit(0);
} catch (error) {
  process.exit(reportFailure(error, "Patchbay cannot run:"));
}
