import { agentDefinitionSchema, toFindings, toolDefinitionSchema } from "@patchbay/definitions";
import { isJsonObject, parseJson, type JsonObject } from "@patchbay/json";
import { isSame, labelOf, type Definition, type Kind } from "../definition.ts";
import { errorAt, ProblemsError, type Problem } from "../problems.ts";
import { toApiShape } from "./file-shape.ts";
import { findFiles, isTestFile } from "./find-files.ts";
import { formatOf, readSources } from "./read-sources.ts";
import { partOf, toProblems, type Source } from "./source.ts";

export type LocalDefinition = Definition & { source: Source };

export interface Loaded {
  /** By label. */
  definitions: Map<string, LocalDefinition>;
  problems: Problem[];
}

const NEITHER = "This is neither a tool, which has 'operations', nor an agent, which has 'config'.";

/** Reads the tools and agents in these files and folders, and goes on past a broken one to report them all. */
export async function loadDefinitions(paths: string[]): Promise<Loaded> {
  const loaded: Loaded = { definitions: new Map(), problems: [] };
  const inlined: Source[] = [];
  const report = (error: unknown): void => {
    if (!(error instanceof ProblemsError)) throw error;
    loaded.problems.push(...error.problems);
  };
  const attempt = (source: Source): void => {
    try {
      add(loaded, source, inlined);
    } catch (error) {
      report(error);
    }
  };
  for (const file of findFiles(paths).filter((found) => !isTestFile(found))) {
    try {
      selectSources(await readSources(file), { file, isNamed: paths.includes(file) }, loaded).forEach(
        attempt,
      );
    } catch (error) {
      report(error);
    }
  }
  // Last, so that a definition which is also exported is reported where it is written.
  for (const source of inlined) attempt(source);
  return loaded;
}

function kindOf(value: unknown): Kind | undefined {
  if (!isJsonObject(value)) return undefined;
  if ("operations" in value) return "tool";
  return "config" in value ? "agent" : undefined;
}

/** A folder may also hold helper modules and inputs for `run`. */
function selectSources(
  sources: Source[],
  { file, isNamed }: { file: string; isNamed: boolean },
  { problems }: Loaded,
): Source[] {
  const isScript = formatOf(file) === "script";
  const parts = sources.flatMap((source) =>
    Array.isArray(source.value)
      ? source.value.map((item, index) => partOf(source, [`${index}`], item))
      : source,
  );
  const isNamedThing = ({ value }: Source): boolean => isJsonObject(value) && "name" in value;
  const selected = parts.filter((part) =>
    isScript ? isNamedThing(part) && kindOf(part.value) : isNamedThing(part) || kindOf(part.value),
  );
  if (selected.length === 0 && isNamed)
    throw errorAt({ file }, isScript ? "The file exports no tool and no agent." : NEITHER);
  const ignored = isScript ? undefined : parts.find((part) => !selected.includes(part));
  if (ignored)
    problems.push({ ...ignored.locate([]), severity: "warning", message: `${NEITHER} It is left out.` });
  return parts.length > 1 ? selected.map((part) => partOf(part, [], part.value)) : selected;
}

function add({ definitions }: Loaded, source: Source, inlined: Source[]): void {
  const kind = kindOf(source.value);
  if (!kind) throw errorAt(source.locate([]), NEITHER);
  const value = copyAsJson(source);
  toApiShape(kind, value, (inner, path) => {
    inlined.push(partOf(source, path, inner));
    source.keepsBecause ??= "it holds several definitions";
    return inner.name ?? "";
  });
  const { data, error } = (kind === "tool" ? toolDefinitionSchema : agentDefinitionSchema).safeParse(value);
  if (error) throw new ProblemsError(toProblems(source, toFindings(error)));

  const definition = { kind, body: data, source } as LocalDefinition;
  const label = labelOf(kind, data.name);
  const namesake = definitions.get(label);
  if (!namesake) definitions.set(label, definition);
  else if (!isSame(namesake, definition))
    throw errorAt(
      source.locate(["name"]),
      `Another ${kind} named '${data.name}' is in ${namesake.source.file}.`,
    );
}

/** What the server would get, with its limit on nesting. */
function copyAsJson(source: Source): JsonObject {
  try {
    return parseJson(JSON.stringify(source.value)) as JsonObject;
  } catch (error) {
    throw errorAt(
      source.locate([]),
      `This cannot be sent as JSON: ${(error as Error).message.split("\n", 1)[0]}.`,
    );
  }
}
