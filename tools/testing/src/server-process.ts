import { spawn, type ChildProcess } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { createTestClient, type TestClient } from "./test-client.ts";
import { createTestDatabase, type TestDatabase } from "./test-database.ts";

const MAIN = fileURLToPath(new URL("../../../apps/server/dist/main.mjs", import.meta.url));

export interface ServerProcess extends TestClient {
  url: string;
  key: string;
  /** All that it has printed since it last started. */
  output: string;
  pid: number;
  /** Its settings, for a command that must find the same data. */
  environment: Record<string, string>;
  /** `kill -9` or another signal, then a start on the same database, at a new `url`. Returns the exit code. */
  crash(signal?: NodeJS.Signals): Promise<number | null>;
  /** One more server on the same PostgreSQL. Close it first. */
  startPeer(overrides?: Record<string, string>): Promise<ServerProcess>;
  close(): Promise<void>;
}

/** The built server in a process of its own, on a database of its own. Its tools may call 127.0.0.1. */
export async function startServerProcess(
  overrides: Record<string, string> = {},
  database?: TestDatabase,
): Promise<ServerProcess> {
  const { location, remove } = database ?? (await createTestDatabase());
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
  return launch(env, remove);
}

async function launch(env: Record<string, string>, cleanUp: () => Promise<void>): Promise<ServerProcess> {
  const key = env.PATCHBAY_BOOTSTRAP_KEY ?? "";
  let child: ChildProcess;

  const start = (): Promise<void> =>
    new Promise((resolve, reject) => {
      server.output = "";
      child = spawn(process.execPath, [MAIN, "serve"], { env, stdio: ["ignore", "pipe", "pipe"] });
      server.pid = child.pid ?? 0;
      const onData = (chunk: Buffer): void => {
        server.output += chunk.toString();
        const url = /ready at (\S+)/.exec(chunk.toString())?.[1];
        if (url === undefined) return;
        server.url = url;
        resolve();
      };
      child.stdout?.on("data", onData);
      child.stderr?.on("data", onData);
      child.once("exit", () => reject(new Error(`The server exited:\n${server.output}`)));
    });

  const kill = async (signal: NodeJS.Signals = "SIGKILL"): Promise<number | null> => {
    if (child.kill(signal)) await once(child, "exit");
    return child.exitCode;
  };

  const server: ServerProcess = {
    url: "",
    key,
    output: "",
    ...createTestClient(() => server.url, key),
    pid: 0,
    environment: env,
    async crash(signal) {
      const code = await kill(signal);
      await start();
      return code;
    },
    startPeer: (overrides) => launch({ ...env, PATCHBAY_PORT: "0", ...overrides }, async () => {}),
    close: () => kill().then(cleanUp),
  };
  await start();
  return server;
}
