import { isBigIntegerText, MAX_JSON_DEPTH, setMember } from "@patchbay/json";
import { findNodeAtLocation, parseTree, printParseErrorCode, visit, type Node } from "jsonc-parser";
import { errorAt, positionAt, type Place } from "../problems.ts";
import type { Source } from "./source.ts";

/** Takes comments and trailing commas, as editors' own JSON files have them. */
export function readJson(file: string, text: string): Source {
  const placeAt = (offset: number): Place => ({ file, ...positionAt(text, offset) });
  let hasComments = false;
  let depth = 0;
  const enter = (offset: number): void => {
    if (++depth > MAX_JSON_DEPTH)
      throw errorAt(placeAt(offset), `JSON nests at most ${MAX_JSON_DEPTH} levels deep.`);
  };
  const leave = (): void => {
    depth--;
  };
  visit(
    text,
    {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: leave,
      onArrayEnd: leave,
      onComment: () => (hasComments = true),
      onError(code, offset, length) {
        const reason = printParseErrorCode(code)
          .replaceAll(/\B[A-Z]/g, " $&")
          .toLowerCase();
        const found =
          length > 0
            ? JSON.stringify(text.slice(offset, offset + Math.min(length, 30)))
            : "the end of the file";
        throw errorAt(placeAt(offset), `This is not JSON: ${reason}, at ${found}.`);
      },
    },
    { allowTrailingComma: true },
  );

  function toValue({ type, value, children = [], offset, length }: Node): unknown {
    if (type === "array") return children.map(toValue);
    if (type === "number") {
      const written = text.slice(offset, offset + length);
      return isBigIntegerText(written) ? written : value;
    }
    if (type !== "object") return value;
    const object = {};
    for (const member of children) {
      const [key, node] = member.children as [Node, Node];
      if (Object.hasOwn(object, key.value))
        throw errorAt(placeAt(key.offset), `'${key.value}' is given twice.`);
      setMember(object, key.value, toValue(node));
    }
    return object;
  }

  const root = parseTree(text, [], { allowTrailingComma: true }) as Node;
  return {
    file,
    value: toValue(root),
    keepsBecause: hasComments ? "it has comments" : undefined,
    locate(path) {
      let node = root;
      for (const key of path) {
        const child = findNodeAtLocation(node, [node.type === "array" ? Number(key) : key]);
        if (!child) break;
        node = child;
      }
      return placeAt((node.parent?.type === "property" ? node.parent : node).offset);
    },
  };
}
