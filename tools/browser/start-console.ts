import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Page } from "playwright-core";
import { launchChromium } from "./launch-chromium.ts";

export const MAIN = fileURLToPath(new URL("../../apps/server/dist/main.mjs", import.meta.url));

export const OWNER = { name: "Olive Owner", email: "owner@example.com", password: "a long test password" };

/** Long enough for a page to notice a change that was made elsewhere. */
export const NEXT_REFRESH = { timeout: 40_000 };

export interface TestConsole {
  url: string;
  setupLink: string;
  /** An admin key of the sample workspace. */
  key: string;
  /** A page in a browser profile of its own, so signed out. Its `goto` takes a path. */
  newPage(): Promise<Page>;
  /** Follows the set-up link, and returns the owner's page. */
  setUp(): Promise<Page>;
  /** The body of a REST answer that must be a 200. */
  // oxlint-disable-next-line typescript/no-explicit-any -- a test reads an answer as freely as any client does
  ok(method: string, path: string, body?: unknown): Promise<any>;
  /** Throws if any page has had an uncaught error or broken its content security policy since the last call. */
  expectNoProblems(): void;
  environment: NodeJS.ProcessEnv;
  close(): Promise<void>;
}

/** The built server at its first start, with the sample, and a browser. Tools may call 127.0.0.1. */
export async function startConsole(browserArguments?: string[]): Promise<TestConsole> {
  const dataDir = await mkdtemp(join(tmpdir(), "patchbay-console-"));
  const environment = { PATCHBAY_PORT: "0", PATCHBAY_DATA_DIR: dataDir, PATCHBAY_EGRESS_ALLOW: "127.0.0.1" };
  const browser = await launchChromium(browserArguments);
  const server = spawn(process.execPath, [MAIN, "serve"], {
    env: environment,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(server, "exit");
  let printed = "";
  const setupLink = await new Promise<string>((resolve, reject) => {
    server.stdout.on("data", (chunk) => {
      const link = /http:\S+\/setup#\w+(?=\s)/.exec((printed += chunk));
      if (link) resolve(link[0]);
    });
    void exited.then(() => reject(new Error(`The server stopped:\n${printed}`)));
  });
  const url = new URL(setupLink).origin;
  const key = /pb_\w+/.exec(printed)?.[0] ?? "";
  const problems: string[] = [];

  async function newPage(): Promise<Page> {
    const context = await browser.newContext({
      baseURL: url,
      viewport: { width: 1280, height: 860 },
      permissions: ["clipboard-read", "clipboard-write"],
      reducedMotion: "reduce",
    });
    context.setDefaultTimeout(20_000);
    context.on("weberror", (error) => problems.push(error.error().stack ?? error.error().message));
    await context.exposeFunction("reportViolation", (violation: string) => problems.push(violation));
    await context.addInitScript(`addEventListener("securitypolicyviolation", (event) =>
      reportViolation(["CSP", event.violatedDirective, event.blockedURI, event.sourceFile].join(" ")))`);
    return context.newPage();
  }

  return {
    url,
    setupLink,
    key,
    environment,
    newPage,
    async setUp() {
      const page = await newPage();
      await createOwner(page, setupLink);
      return page;
    },
    async ok(method, path, body) {
      const response = await fetch(url + path, {
        method,
        headers: { authorization: `Bearer ${key}` },
        body: JSON.stringify(body),
      });
      if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${await response.text()}`);
      return response.json();
    },
    expectNoProblems() {
      if (problems.length > 0) throw new Error(problems.splice(0).join("\n"));
    },
    async close() {
      await browser.close();
      server.kill();
      await exited;
      await rm(dataDir, { recursive: true });
    },
  };
}

/** Leaves the page signed in. */
export async function createOwner(page: Page, setupLink: string): Promise<void> {
  await page.goto(setupLink);
  await page.getByLabel("Your name").fill(OWNER.name);
  await page.getByLabel("Email").fill(OWNER.email);
  await page.getByLabel("Password").fill(OWNER.password);
  await page.getByRole("button", { name: "Create account" }).click();
  await page.getByRole("heading", { name: "Overview" }).waitFor();
}
