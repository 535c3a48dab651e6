import { startServer } from "@patchbay/server";
import { createTestClient } from "@patchbay/testing/test-client";
import { createEmbeddedTestDatabase } from "@patchbay/testing/test-database";
import type { ExampleWorld } from "./example-world.ts";

/** A first start, with the key that it prints, as the reader of the quick start has it. */
export async function createSampleWorld(): Promise<ExampleWorld> {
  const { location, remove } = await createEmbeddedTestDatabase();
  let printed = "";
  const server = await startServer(
    { host: "127.0.0.1", port: 0, database: location, logLevel: "error" },
    (text) => void (printed += text),
  );
  const key = /PATCHBAY_API_KEY=(\S+)/.exec(printed)?.[1] ?? "";
  return {
    url: server.url,
    client: createTestClient(() => server.url, key),
    environment: { PATCHBAY_URL: server.url, PATCHBAY_API_KEY: key },
    close: () => server.close().then(remove),
  };
}
