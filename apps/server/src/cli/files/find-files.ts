import { existsSync, readdirSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { formatOf } from "./read-sources.ts";

const NOT_DEFINITIONS =
  /^\.|^node_modules$|^(package(-lock)?|tsconfig.*)\.json$|\.(test|spec|config|d)\.m?[jt]s$/;

export function isTestFile(file: string): boolean {
  return /\.test\.(json|ya?ml)$/i.test(file);
}

/** Each named file, and the files at any depth of each named folder. */
export function findFiles(paths: string[]): string[] {
  const files = paths.flatMap((path) =>
    existsSync(path) && statSync(path).isDirectory() ? listFolder(path) : path,
  );
  return [...new Map(files.map((file) => [relative(".", file), file])).values()];
}

function listFolder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !NOT_DEFINITIONS.test(name))
    .toSorted((left, right) => (left.name < right.name ? -1 : 1))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return listFolder(path);
      return formatOf(path) ? path : [];
    });
}
