import { afterAll } from "vitest";
import { startTestServer, type TestServer } from "./test-server.ts";
import { TestWorkspace } from "./test-workspace.ts";

/** One server for all the tests of a file. Await it at the top level. */
export async function suiteServer(
  settings?: Parameters<typeof startTestServer>[0],
): Promise<{ server: TestServer; workspace: TestWorkspace }> {
  const server = await startTestServer(settings);
  afterAll(() => server.close());
  return { server, workspace: new TestWorkspace(server) };
}
