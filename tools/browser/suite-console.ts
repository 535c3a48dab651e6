import type { Page } from "playwright-core";
import { afterAll, afterEach } from "vitest";
import { startConsole, type TestConsole } from "./start-console.ts";

/** One server, and its owner's page, for all the tests of a file. Await it at the top level. */
export async function suiteConsole(): Promise<{ app: TestConsole; page: Page }> {
  const app = await startConsole();
  afterEach(() => app.expectNoProblems());
  afterAll(() => app.close());
  return { app, page: await app.setUp() };
}
