import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { findCircles } from "./find-circles.ts";
import { type Project, readProjects } from "./read-projects.ts";
import { scanSource } from "./scan-source.ts";

/** A project imports only from the layers before its own. */
const LAYERS = [
  "json",
  "templating",
  "network-guard",
  "definitions",
  "sandbox",
  "engine",
  "persistence",
  "accounts",
  "catalog",
  "importers",
  "contacts",
  "calls",
  "dialogue",
  "webhooks",
  "channels",
  "platforms",
  "api",
  "sdk",
  "app",
];

/** Projects that run on users' machines, and the layers that they may take more than types from. */
const CLIENTS: Record<string, string[]> = {
  "libs/sdk": ["definitions"],
  "apps/console": ["json", "templating", "definitions", "sdk"],
};

const DATABASE_PACKAGE = /^(pg|pg-[\w-]+|prisma|@prisma\/[\w-]+|@electric-sql\/[\w-]+)(\/|$)/;
const WHOLE_SERVER = /^@patchbay\/testing\/(test-server|suite-server|server-process)$/;
/** Tests, their helpers and build scripts. */
const NEVER_SHIPPED = /\.(test|test-[a-z]+|bench|config)\.\w+$|\/(test|testing|scripts)\//;

/** One line for each breach of the workspace's layering. */
export function findLayerViolations(root: string): string[] {
  const projects = readProjects(root);
  const violations: string[] = [];
  const report = (place: string, problem: string | undefined) =>
    problem && violations.push(`${place}: ${problem}`);

  function findTarget(specifier: string, file: string): Project | undefined {
    const isRelative = specifier.startsWith(".");
    const path = `${isRelative ? posix.join(file, "..", specifier) : specifier}/`;
    return projects.find(({ folder, name }) => path.startsWith(`${isRelative ? folder : name}/`));
  }

  for (const project of projects) {
    if (project.layer === "tooling") continue;
    const manifest = `${project.folder}/package.json`;
    if (rank(project) === -1) {
      report(manifest, `needs an Nx tag layer:<name>, with one of: ${LAYERS.join(", ")}, tooling`);
      continue;
    }
    for (const name of project.dependencies) {
      report(manifest, judgeImport(project, findTarget(name, manifest), { shipped: true, typeOnly: true }));
    }

    const ownImports = new Map<string, string[]>();
    for (const file of project.files) {
      const shipped = !NEVER_SHIPPED.test(file);
      const { imports, environmentReads } = scanSource(file, readFileSync(join(root, file), "utf8"));
      const relative = imports.filter(({ specifier }) => specifier.startsWith("."));
      ownImports.set(
        file,
        relative.map(({ specifier }) => posix.join(file, "..", specifier)),
      );
      for (const { specifier, typeOnly, line } of imports) {
        report(`${file}:${line}`, judgeImport(project, findTarget(specifier, file), { shipped, typeOnly }));
        if (project.layer !== "app" && WHOLE_SERVER.test(specifier)) {
          report(`${file}:${line}`, "a test that needs the whole server belongs in apps/server");
        }
        if (shipped && project.layer !== "persistence" && DATABASE_PACKAGE.test(specifier)) {
          report(`${file}:${line}`, `only persistence may import ${specifier}`);
        }
      }
      if (shipped && project.layer !== "app" && project.layer !== "sdk") {
        for (const line of environmentReads)
          report(`${file}:${line}`, "a library takes options, not process.env");
      }
    }
    // Types count too: neither file of such a pair can be read, or moved, without the other.
    for (const [first = "", ...others] of findCircles(ownImports))
      report(
        first,
        `imports itself by way of ${others
          .slice(0, -1)
          .map((file) => posix.basename(file))
          .join(", ")}`,
      );
  }
  return violations;
}

function rank(project: Project): number {
  return LAYERS.indexOf(project.layer ?? "");
}

function judgeImport(
  from: Project,
  to: Project | undefined,
  { shipped, typeOnly }: { shipped: boolean; typeOnly: boolean },
): string | undefined {
  if (!to || to === from) return undefined;
  if (to.layer === "tooling") return shipped ? `only tests and tools may import ${to.name}` : undefined;
  if (rank(to) >= rank(from))
    return `${from.layer} may not import ${to.name}, which is not in an earlier layer`;
  if (shipped && !typeOnly && CLIENTS[from.folder]?.includes(to.layer ?? "") === false) {
    return `${from.name} may take only types from ${to.name}: use "import type"`;
  }
  // Nx learns from the manifests what a change affects.
  if (![...from.dependencies, ...from.devDependencies].includes(to.name)) {
    return `${to.name} is missing from ${from.folder}/package.json`;
  }
  return undefined;
}
