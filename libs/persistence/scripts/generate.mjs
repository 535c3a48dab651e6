// Writes src/generated: the Prisma client, and the migrations as a module so that a bundle carries them.
import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { readMigrations, schemaFile } from "./migration-files.mjs";

const output = new URL("../src/generated/", import.meta.url);
const prisma = createRequire(import.meta.url).resolve("prisma/build/index.js");

rmSync(output, { recursive: true, force: true });
execFileSync(process.execPath, [prisma, "generate", "--no-hints", "--schema", fileURLToPath(schemaFile)], {
  stdio: "inherit",
  // Prisma downloads a schema engine unless it is given one, although `generate` never runs it.
  env: { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: "1" },
});
writeFileSync(
  new URL("migrations.ts", output),
  `export const migrations = ${JSON.stringify(readMigrations(), null, 2)};\n`,
);
