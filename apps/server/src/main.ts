#!/usr/bin/env node
import { Command, Option } from "commander";
import manifest from "../package.json" with { type: "json" };
import { addFileCommands } from "./cli/add-file-commands.ts";
import { EXIT_MISUSED } from "./cli/command-error.ts";
import { reportFailure } from "./cli/report-failure.ts";

const program = new Command("patchbay")
  .description(manifest.description)
  .version(manifest.version)
  .showHelpAfterError("Add --help to see how it is used.")
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : EXIT_MISUSED))
  .addHelpText("after", "\nExit codes: 0 done, 1 failed or found errors, 2 wrong usage.");

// Each command imports its code when it runs, so that none pays for loading the others.
program
  .command("serve")
  .description("Start the server. Its settings are the PATCHBAY_* environment variables.")
  .action(async () => (await import("./commands/serve.ts")).serve());

addFileCommands(program);

program
  .command("keys")
  .description("Manage API keys on the server's own machine, with no key.")
  .command("create")
  .description(
    "Create an API key and print it. Reads the server's settings, and works whether or not it is running.",
  )
  .option("--name <name>", "what the key is for", "Command line")
  .addOption(
    new Option("--role <role>", "what it may do").choices(["viewer", "editor", "admin"]).default("admin"),
  )
  .option("--workspace <name or id>", "its workspace, if there are several")
  .addOption(new Option("--new-workspace <name>", "create a workspace for it").conflicts("workspace"))
  .option("--json", "print the key with its details, as JSON")
  .addHelpText(
    "after",
    "\nExample:\n  export PATCHBAY_API_KEY=$(patchbay keys create --new-workspace Staging)",
  )
  .action(async (options) => (await import("./commands/create-key.ts")).createKey(options));

program
  .command("backup <file>")
  .description("Write the whole database to a file. Reads the server's settings, and works while it runs.")
  .action(async (file: string) => (await import("./commands/backup.ts")).backup(file));

program
  .command("restore <file>")
  .description("Fill an empty database, embedded or PostgreSQL, from a backup.")
  .option("--keep-access", "keep its keys, passwords, sessions and invitations: none was withdrawn since")
  .option("--move", "keep those, and its open calls and batches: no server has run since the backup")
  .action(async (file: string, options) => (await import("./commands/restore.ts")).restore(file, options));

program
  .command("rotate-master-key")
  .description("Encrypt all secrets with a new master key, while no server is running.")
  .action(async () => (await import("./commands/rotate-master-key.ts")).rotateMasterKey());

program
  .command("owner")
  .description("Get back into the console.")
  .command("recover [email]")
  .description("Print a one-time link that sets a new password for the owner, or for anyone by email.")
  .action(async (email?: string) => (await import("./commands/recover-owner.ts")).recoverOwner(email));

try {
  await program.parseAsync();
} catch (error) {
  process.exitCode = reportFailure(error);
}
