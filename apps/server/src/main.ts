#!/usr/bin/env node
import { Command } from "commander";
import manifest from "../package.json" with { type: "json" };

const program = new Command("patchbay").description(manifest.description).version(manifest.version);

// Each command imports its code when it runs, so that none pays for loading the others.
program
  .command("serve")
  .description("Start the server. Its settings are the PATCHBAY_* environment variables.")
  .action(async () => (await import("./commands/serve.ts")).serve());

await program.parseAsync();
