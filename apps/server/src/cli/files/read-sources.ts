import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { extname } from "node:path";
import { errorAt } from "../problems.ts";
import type { Source } from "./source.ts";

export type Format = "json" | "yaml" | "script";

const FORMATS = new Map<string, Format>([
  [".json", "json"],
  [".jsonc", "json"],
  [".yaml", "yaml"],
  [".yml", "yaml"],
  [".ts", "script"],
  [".mts", "script"],
  [".js", "script"],
  [".mjs", "script"],
]);

const READERS: Record<Format, (file: string, text: string) => Promise<Source[]>> = {
  json: async (file, text) => [(await import("./read-json.ts")).readJson(file, text)],
  yaml: async (file, text) => (await import("./read-yaml.ts")).readYaml(file, text),
  script: async (file, text) => (await import("./read-script.ts")).readScript(file, text),
};

export function formatOf(file: string): Format | undefined {
  return FORMATS.get(extname(file).toLowerCase());
}

export async function readSources(file: string): Promise<Source[]> {
  const format = formatOf(file);
  // A mistyped folder has no ending either, and is left for `readText` to call missing.
  if (!format && existsSync(file))
    throw errorAt({ file }, `The name must end in one of ${[...FORMATS.keys()].join(", ")}.`);
  const text = await readText(file);
  return READERS[format!](file, text);
}

export async function readText(file: string): Promise<string> {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(await readFile(file));
  } catch (error) {
    if (error instanceof TypeError)
      throw errorAt({ file }, "The file is not UTF-8. Save it with that encoding.");
    const { code, message } = error as NodeJS.ErrnoException;
    throw errorAt({ file }, code === "ENOENT" ? "There is no such file or folder." : message);
  }
}
