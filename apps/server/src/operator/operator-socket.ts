import { createHash } from "node:crypto";
import { once } from "node:events";
import { realpathSync } from "node:fs";
import { rm } from "node:fs/promises";
import { createServer, request, type IncomingMessage } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { withSocketFolder } from "@patchbay/persistence/socket-folder";

// Only one process can open the embedded database, so a command asks the server that has it. The socket is in the
// data folder, which only its owner can enter: whoever reaches it could as well read the database.
const SOCKET_NAME = "operator.sock";

export type TaskAnswer = { result: unknown } | { error: string };

/** Call it while holding the data folder's lock. */
export async function listenForOperator(
  dataDir: string,
  perform: (name: string, input: unknown) => Promise<unknown>,
): Promise<{ close(): Promise<void> }> {
  const server = createServer((incoming, response) => {
    void json(incoming)
      .then((input) => perform(incoming.url?.slice(1) ?? "", input))
      .then(
        (result): TaskAnswer => ({ result }),
        (error: Error): TaskAnswer => ({ error: error.message }),
      )
      .then((answer) => response.end(JSON.stringify(answer)));
  });
  const removeSocket = (): Promise<void> => rm(join(dataDir, SOCKET_NAME), { force: true });
  await removeSocket();
  await withAddress(dataDir, (address) => once(server.listen(address), "listening"));
  return {
    async close() {
      await once(server.close(), "close");
      await removeSocket();
    },
  };
}

/** Undefined if no server is running on this folder. */
export async function askRunningServer(
  dataDir: string,
  name: string,
  input: unknown,
): Promise<TaskAnswer | undefined> {
  try {
    return await withAddress(dataDir, async (socketPath) => {
      const outgoing = request({ socketPath, method: "POST", path: `/${name}`, agent: false });
      const [response] = await once(outgoing.end(JSON.stringify(input ?? null)), "response");
      return (await json(response as IncomingMessage)) as TaskAnswer;
    });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ECONNREFUSED") return undefined;
    if (code === "ECONNRESET") return { error: "The server stopped before it had answered." };
    throw error;
  }
}

function withAddress<Result>(dataDir: string, use: (address: string) => Promise<Result>): Promise<Result> {
  if (process.platform !== "win32")
    return withSocketFolder(dataDir, SOCKET_NAME, (folder) => use(join(folder, SOCKET_NAME)));
  const digest = createHash("sha256").update(realpathSync(dataDir)).digest("hex");
  return use(`\\\\.\\pipe\\patchbay-operator-${digest}`);
}
