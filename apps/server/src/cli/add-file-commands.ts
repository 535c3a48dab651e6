import { Argument, Option, type Command } from "commander";

const FOLDER = "patchbay";
const CONNECTION_HELP = "The key in PATCHBAY_API_KEY chooses the workspace.";

const paths = (): Argument =>
  new Argument("[paths...]", "JSON, YAML or TypeScript files, or folders of them").default([FOLDER], FOLDER);
const url = (): Option =>
  new Option("--url <url>", "the server (default: PATCHBAY_URL, or http://127.0.0.1:4400)");

/** The commands for tools and agents that are kept in files. */
export function addFileCommands(program: Command): void {
  program
    .command("run")
    .summary("Make a test run of a tool in a file, with no server.")
    .description(
      "Make a test run of a tool in a file, with no server. Requests are really sent unless there are mocks. " +
        "{{secrets.NAME}} is the environment variable NAME, and private addresses need PATCHBAY_EGRESS_ALLOW.",
    )
    .argument("<file>", "a JSON, YAML or TypeScript file")
    .option("--tool <name>", "which tool, if the file has several")
    .option("--args <json>", "the model's arguments")
    .option("--userdata <json>", "the call's userdata")
    .option("--vars <json>", "the call's vars")
    .option("--system-vars <json>", "values in place of the run's own system_vars")
    .option("--timezone <zone>", "an IANA time zone (default: UTC)")
    .option("--mocks <json>", "answers by step; with them, nothing is sent")
    .option("--input <file>", "all of the above in a JSON or YAML file, as the API's test run takes them")
    .option("--json", "print the whole trace as JSON")
    .addHelpText("after", `\nExample:\n  patchbay run track_order.yaml --args '{"order_id": "A-17"}'`)
    .action(async (file, options) => (await import("../commands/run.ts")).run(file, options));

  program
    .command("check")
    .description("Find the mistakes in tools and agents, with no server.")
    .addArgument(paths())
    .option("--strict", "fail on warnings too")
    .option("--json", "print the problems as JSON")
    .action(async (files, options) => (await import("../commands/check.ts")).check(files, options));

  program
    .command("test")
    .description("Replay the saved tests in files, with no server, network or secret.")
    .addArgument(paths())
    .option("--update", "make each failing test expect its new result")
    .option("--json", "print the results as JSON")
    .action(async (files, options) => (await import("../commands/test.ts")).test(files, options));

  program
    .command("import")
    .summary("Make drafts of a cURL command or an OpenAPI document.")
    .description(
      `Make drafts of a cURL command, or of operations of an OpenAPI document. With none chosen, list them. ${CONNECTION_HELP}`,
    )
    .argument("<file>", "a file with the command or the document, or - for standard input")
    .option("--name <name>", "for the tool of a cURL command")
    .option("--operation <operations...>", "each an operationId, or like 'GET /pets'")
    .option("--server-url <url>", "in place of the document's first server")
    .addOption(url())
    .addHelpText("after", "\nExample:\n  patchbay import openapi.yaml --operation getOrder cancelOrder")
    .action(async (file, options) => (await import("../commands/import.ts")).importTools(file, options));

  program
    .command("push")
    .summary("Publish the tools and agents in files to a workspace.")
    .description(
      `Publish what has changed in the files, matched by name. Deletes nothing. ${CONNECTION_HELP}`,
    )
    .addArgument(paths())
    .option("--dry-run", "check against the workspace and show the diff, but change nothing")
    .option("-m, --message <text>", "the changelog of the new versions")
    .option("--force", "overwrite drafts that have unpublished edits")
    .addOption(url())
    .addHelpText("after", "\nExample:\n  PATCHBAY_API_KEY=$PRODUCTION_KEY patchbay push --dry-run")
    .action(async (files, options) => (await import("../commands/push.ts")).push(files, options));

  program
    .command("pull")
    .summary("Write a workspace's tools and agents to files.")
    .description(
      `Write the drafts of a workspace to files. Never changes TypeScript, and deletes nothing. ${CONNECTION_HELP}`,
    )
    .argument("[folder]", "where the files are", FOLDER)
    .addOption(new Option("--format <format>", "for new files").choices(["yaml", "json"]).default("yaml"))
    .option("--dry-run", "show the diff, but write nothing")
    .option("--force", "overwrite comments, and edits that were never pushed")
    .addOption(url())
    .action(async (folder, options) => (await import("../commands/pull.ts")).pull(folder, options));
}
