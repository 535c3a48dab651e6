import { text } from "node:stream/consumers";
import { isOpenApi } from "@patchbay/definitions";
import type { ImportResult, OpenApiListing } from "@patchbay/sdk";
import { EXIT_FAILED } from "../cli/command-error.ts";
import { readText } from "../cli/files/read-sources.ts";
import { count, paint } from "../cli/paint.ts";
import { connect } from "../cli/sync/read-workspace.ts";

interface ImportOptions {
  url?: string;
  name?: string;
  operation?: string[];
  serverUrl?: string;
}

export async function importTools(
  file: string,
  { url, name, operation, serverUrl }: ImportOptions,
): Promise<void> {
  const { imports, tools } = connect(url);
  // The source may hold credentials, so it goes only to a server that answers as Patchbay does.
  await tools.list({ limit: 1 });
  const source = file === "-" ? await text(process.stdin) : await readText(file);
  if (!isOpenApi(source)) printResult(await imports.curl({ command: source, name }));
  else if (operation)
    printResult(await imports.openApi({ document: source, operations: operation, server_url: serverUrl }));
  else printListing(await imports.listOperations({ document: source }));
}

function printListing({ operations, notes }: OpenApiListing): void {
  for (const { key, operation_id, summary } of operations)
    console.log(paint(undefined, [key, operation_id, summary.split("\n", 1)[0]].filter(Boolean).join("  ")));
  for (const note of notes) console.log(paint("yellow", note));
  console.log(`${count(operations.length, "operation")}. Choose with --operation.`);
}

function printResult({ tools, secrets, skipped }: ImportResult): void {
  for (const { name, notes } of tools) {
    console.log(paint("green", `created the draft ${name}`));
    for (const note of notes) console.log(paint("yellow", `  ${note}`));
  }
  for (const { key, reason } of skipped) console.log(paint("red", `skipped ${key}: ${reason}`));
  for (const { name, allowed_hosts, stored, reused } of secrets) {
    const secret = `the secret ${name}, for ${allowed_hosts.join(", ")}`;
    console.log(
      stored
        ? paint(undefined, `${reused ? "reused" : "stored"} ${secret}`)
        : paint("yellow", `an admin must create ${secret}`),
    );
  }
  if (skipped.length > 0) process.exitCode = EXIT_FAILED;
}
