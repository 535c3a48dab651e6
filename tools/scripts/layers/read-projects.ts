import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export interface Project {
  name: string;
  /** From the root, with forward slashes, as are `files`. */
  folder: string;
  /** From its `layer:<name>` tag. */
  layer: string | undefined;
  dependencies: string[];
  devDependencies: string[];
  files: string[];
}

const NOT_SOURCE = /^\.|^(node_modules|dist|generated|out)$/;

export function readProjects(root: string): Project[] {
  return ["apps", "libs", "tools"]
    .filter((group) => existsSync(join(root, group)))
    .flatMap((group) => readdirSync(join(root, group)).map((name) => `${group}/${name}`))
    .filter((folder) => existsSync(join(root, folder, "package.json")))
    .map((folder) => {
      const manifest = JSON.parse(readFileSync(join(root, folder, "package.json"), "utf8"));
      const tags: string[] = manifest.nx?.tags ?? [];
      return {
        name: manifest.name,
        folder,
        layer: tags.find((tag) => tag.startsWith("layer:"))?.slice("layer:".length),
        dependencies: Object.keys(manifest.dependencies ?? {}),
        devDependencies: Object.keys(manifest.devDependencies ?? {}),
        files: listSources(root, folder),
      };
    });
}

function listSources(root: string, folder: string): string[] {
  return readdirSync(join(root, folder), { withFileTypes: true })
    .filter((entry) => !NOT_SOURCE.test(entry.name))
    .flatMap((entry) => {
      const path = `${folder}/${entry.name}`;
      if (entry.isDirectory()) return listSources(root, path);
      return /\.(tsx?|mjs)$/.test(path) ? [path] : [];
    });
}
