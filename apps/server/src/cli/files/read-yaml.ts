import { isBigIntegerText } from "@patchbay/json";
import { isCollection, isMap, isNode, isScalar, isSeq, parseAllDocuments, visit, type Document } from "yaml";
import { errorAt, positionAt, type Place } from "../problems.ts";
import type { Source } from "./source.ts";

const QUOTE_TOKENS = 'In YAML, a value that starts with {{ needs quotes, as in "{{args.name}}".';
/** A phone number or a postcode, which as a number would lose its first character. */
const NUMERIC_TEXT = /^(\+\d+|0\d+)$/;

export function readYaml(file: string, written: string): Source[] {
  // YAML allows a lone CR as a line break, but the parser does not.
  const text = written.replaceAll(/\r(?!\n)/g, "\n");
  const placeAt = (offset = 0): Place => ({ file, ...positionAt(text, offset) });
  const documents = parseAllDocuments(text, { merge: true, prettyErrors: false });
  return documents.flatMap((document): Source[] => {
    let isAnnotated = Boolean(document.comment ?? document.commentBefore);
    visit(document, {
      Node(_, node) {
        if (node.comment ?? node.commentBefore ?? node.anchor) isAnnotated = true;
        // YAML reads a bare {{token}} as a map whose key is a map.
        if (isMap(node) && node.flow && node.items.some(({ key }) => isCollection(key)))
          throw errorAt(placeAt(node.range?.[0]), QUOTE_TOKENS);
        if (isScalar(node) && typeof node.value === "number") {
          const digits = node.source ?? "";
          if (NUMERIC_TEXT.test(digits) || isBigIntegerText(digits)) node.value = digits;
          else if (!Number.isFinite(node.value))
            throw errorAt(placeAt(node.range?.[0]), `JSON has no number ${digits}.`);
        }
      },
    });
    const [fault] = [...document.errors, ...document.warnings];
    if (fault) {
      const hint = text.slice(...fault.pos).includes("\u00A0")
        ? " It has a no-break space, which is not a space."
        : "";
      throw errorAt(placeAt(fault.pos[0]), `This is not valid YAML. ${fault.message}.${hint}`);
    }

    const value = toValue(document, file);
    if (value === null) return [];
    const keepsBecause = isAnnotated ? "it has comments or anchors" : undefined;
    return [{ file, value, keepsBecause, locate: (path) => placeAt(offsetOf(document, path)) }];
  });
}

/** Through JSON, which copies what aliases share and refuses one that holds itself. */
function toValue(document: Document, file: string): unknown {
  try {
    return JSON.parse(JSON.stringify(document.toJS()));
  } catch (error) {
    throw errorAt({ file }, `This YAML cannot be read. ${(error as Error).message.split("\n", 1)[0]}.`);
  }
}

function offsetOf({ contents }: Document, path: string[]): number | undefined {
  let node: unknown = contents;
  let offset = contents?.range?.[0];
  for (const name of path) {
    const pair = isMap(node)
      ? node.items.find(({ key }) => isScalar(key) && String(key.value) === name)
      : undefined;
    node = isSeq(node) ? node.items[Number(name)] : pair?.value;
    const start = pair?.key ?? node;
    if (!isNode(start)) break;
    offset = start.range?.[0];
  }
  return offset;
}
