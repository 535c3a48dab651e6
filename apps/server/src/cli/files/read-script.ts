import { realpathSync } from "node:fs";
import { relative } from "node:path";
import * as sdk from "@patchbay/sdk";
import { createJiti } from "jiti";
import * as zod from "zod";
import { errorAt, type Place } from "../problems.ts";
import { locateInScript } from "./locate-in-script.ts";
import type { Source } from "./source.ts";

const PROVIDED = { "@patchbay/sdk": sdk, zod };

let loader: ReturnType<typeof createJiti> | undefined;

/** Runs a TypeScript or JavaScript module, and returns its exports. */
export async function readScript(file: string, text: string): Promise<Source[]> {
  const path = realpathSync(file);
  try {
    // One loader, so that a module which several files import is run once.
    loader ??= createLoader(path);
    const exported = await loader.import<Record<string, unknown>>(path);
    return Object.entries(exported).map(([name, value]) => ({
      file,
      value,
      keepsBecause: "it is code",
      locate: (inner) => ({ file, ...locateInScript(text, name, inner) }),
    }));
  } catch (error) {
    const { message = String(error), stack = "" } = Object(error) as Partial<Error>;
    throw errorAt(findPlace(stack) ?? { file }, message.split("\n", 1)[0]?.trim() ?? "");
  }
}

/** A folder of definitions needs no install of its own: where it has no SDK or zod, it gets ours. */
function createLoader(path: string): ReturnType<typeof createJiti> {
  const resolver = createJiti(path);
  const missing = Object.entries(PROVIDED).filter(([name]) => !resolver.esmResolve(name, { try: true }));
  // Its cache would be in the shared temporary folder, where another user could plant code.
  return createJiti(path, {
    virtualModules: Object.fromEntries(missing),
    interopDefault: false,
    fsCache: false,
  });
}

/** The first place in a stack that is in the user's own code. */
function findPlace(stack: string): Place | undefined {
  for (const [, path = "", line, column] of stack.matchAll(
    /(?:^ *(?:at (?:async )?)?|\()((?:[A-Z]:)?[\\/][^\n()]*?):(\d+):(\d+)/gm,
  )) {
    if (!path.includes("node_modules"))
      return { file: relative(".", path), line: Number(line), column: Number(column) };
  }
  return undefined;
}
