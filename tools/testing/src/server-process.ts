import { spawn, type ChildProcess } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { createTestClient, type TestClient } from "./test-client.ts";
import { createTestDatabase } from "./test-database.ts";

const MAIN = fileURLToPath(new URL("../../../apps/server/dist/main.mjs", import.meta.url));

export interface ServerProcess extends TestClient {
  url: string;
  key: string;
  /** All that it has printed since it last started. */
  output: string;
  /** `kill -9`, then a start on the same database, at a new `url`. */
  crash(): Promise<void>;
  close(): Promise<void>;
}

/** The built server in a process of its own, on a database of its own. Its tools may call 127.0.0.1. */
export async function startServerProcess(overrides: Record<string, string> = {}): Promise<ServerProcess> {
  const { location, remove } = await createTestDatabase();
  const key = randomBytes(24).toString("hex");
  const env = {
    ...("url" in location
      ? { PATCHBAY_DATABASE_URL: location.url }
      : { PATCHBAY_DATA_DIR: location.dataDir }),
    PATCHBAY_PORT: "0",
    PATCHBAY_MASTER_KEY: randomBytes(32).toString("base64"),
    PATCHBAY_BOOTSTRAP_KEY: key,
    PATCHBAY_EGRESS_ALLOW: "127.0.0.1",
    ...overrides,
  };
  let child: ChildProcess;

  const start = (): Promise<void> =>
    new Promise((resolve, reject) => {
      server.output = "";
      child = spawn(process.execPath, [MAIN, "serve"], { env, stdio: ["ignore", "pipe", "pipe"] });
      const onData = (chunk: Buffer): void => {
        server.output += chunk.toString();
        server.url = /ready at (\S+)/.exec(server.output)?.[1] ?? "";
        if (server.url !== "") resolve();
      };
      child.stdout?.on("data", onData);
      child.stderr?.on("data", onData);
      child.once("exit", () => reject(new Error(`The server exited:\n${server.output}`)));
    });

  const kill = async (): Promise<void> => {
    if (child.kill("SIGKILL")) await once(child, "exit");
  };

  const server: ServerProcess = {
    url: "",
    key,
    output: "",
    ...createTestClient(() => server.url, key),
    crash: () => kill().then(start),
    close: () => kill().then(remove),
  };
  await start();
  return server;
}
