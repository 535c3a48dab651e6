// Exports the pages, then records the hash of each one's inline scripts for the server's content security policy.
import { execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const dist = join(root, "dist");

execSync("npm exec --no -- next build", {
  cwd: root,
  stdio: "inherit",
  env: { ...process.env, NODE_ENV: "production", NEXT_TELEMETRY_DISABLED: "1" },
});

function hashInlineScripts(page) {
  const scripts = readFileSync(join(dist, page), "utf8").matchAll(/<script\b[^>]*>(.*?)<\/script>/gs);
  return Array.from(scripts, ([, code]) => code)
    .filter(Boolean)
    .map((code) => `sha256-${createHash("sha256").update(code).digest("base64")}`);
}

const pages = readdirSync(dist, { recursive: true }).filter((file) => file.endsWith(".html"));
const hashes = pages.map((page) => [page.replaceAll(sep, "/"), hashInlineScripts(page)]);
writeFileSync(join(dist, "script-hashes.json"), JSON.stringify(Object.fromEntries(hashes)));
