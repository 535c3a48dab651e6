import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { onTestFinished } from "vitest";

export const root = fileURLToPath(new URL("../../..", import.meta.url));

/** What `npm run` adds would let the checkout's own programs and settings stand in for missing ones. */
const USER_ENVIRONMENT = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(PATCHBAY_|NODE_(ENV|PATH)$|npm_config_(local_prefix|omit))/.test(name),
    ),
  ),
  PATH: process.env.PATH?.split(":")
    .filter((folder) => !folder.startsWith(root))
    .join(":"),
};

export function tarball(name: "sdk" | "server"): string {
  const folder = join(root, "dist/packages");
  return join(folder, readdirSync(folder).find((file) => file.startsWith(`patchbay-${name}-`)) ?? "");
}

/** A user's project, in an empty folder outside the checkout. */
export class Consumer {
  readonly folder = mkdtempSync(join(tmpdir(), "patchbay-consumer-"));
  readonly environment: Record<string, string | undefined> = { ...USER_ENVIRONMENT };

  async install(...packages: string[]): Promise<void> {
    writeFileSync(join(this.folder, "package.json"), '{ "private": true, "type": "module" }');
    await this.run("npm", "install", "--prefer-offline", "--no-audit", "--no-fund", ...packages);
  }

  copy(from: string, to: string): void {
    cpSync(join(root, from), join(this.folder, to), { recursive: true });
  }

  async run(command: string, ...words: string[]): Promise<string> {
    try {
      return (await promisify(execFile)(command, words, { cwd: this.folder, env: this.environment })).stdout;
    } catch (error) {
      const { message, stdout } = error as Error & { stdout: string };
      throw new Error(`${message}\n${stdout}`, { cause: error });
    }
  }

  /** Starts the installed server for one test, and keeps the address and the key that it prints. */
  async serve(): Promise<{ url: string; key: string }> {
    const server = spawn(join(this.folder, "node_modules/.bin/patchbay"), ["serve"], {
      cwd: this.folder,
      env: { ...this.environment, PATCHBAY_PORT: "0", PATCHBAY_LOG_LEVEL: "error" },
      stdio: ["ignore", "pipe", "inherit"],
    });
    onTestFinished(async () => {
      if (server.kill()) await once(server, "exit");
    });
    let url = "";
    for await (const line of createInterface(server.stdout)) {
      url = /ready at (\S+)/.exec(line)?.[1] ?? url;
      const key = /PATCHBAY_API_KEY=(\S+)/.exec(line)?.[1];
      if (!key) continue;
      Object.assign(this.environment, { PATCHBAY_URL: url, PATCHBAY_API_KEY: key });
      return { url, key };
    }
    throw new Error("The server ended before it printed a key.");
  }

  remove(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }
}
