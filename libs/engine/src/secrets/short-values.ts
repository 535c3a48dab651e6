/** A shorter value turns up in ordinary text by chance, so it is masked only where it stands as itself. */
export const MIN_UNMISTAKABLE_LENGTH = 8;
const MIN_WORD_LENGTH = 4;

const LABEL =
  /(?:bearer|basic|token|key|secret|password|passwd|pwd|pin|authorization)(?:(?:\]|%5D)?["'\s:=>]{1,5}|(?:\s[^<>]*)?>\s*(?:<!\[CDATA\[)?)$/i;
/** Room for the attributes of an XML element. */
const LONGEST_LABEL = 300;
const ENDS_IN_WORD = /[\p{L}\p{N}]$/u;
const STARTS_WITH_WORD = /^[\p{L}\p{N}]/u;

/** Where a text goes, from where a wrong mask would do most harm to where a missing one would. */
export type Use = "data" | "shown" | "failure" | "request";

/** Whether a value is unlike a word, a date or a small number: `4x7q`, `pa$s` and `918273` are. */
export function isDistinctive(value: string): boolean {
  if (value.length < MIN_WORD_LENGTH) return false;
  return /\p{L}/u.test(value)
    ? /[^\p{L}\s_.'-]|\p{Ll}\p{Lu}/u.test(value)
    : /^\d{6,}$|[^\d\s.,:/+-]/.test(value);
}

export function isWholeWord(text: string, start: number, end: number): boolean {
  return !ENDS_IN_WORD.test(text.charAt(start - 1)) && !STARTS_WITH_WORD.test(text.charAt(end));
}

/** Whether a word that may be an ordinary one is a credential here. A JSON value has a `key`: its field's name, or "". */
export function readsAsCredential(
  text: string,
  { start, end }: { start: number; end: number },
  use: Use,
  key: string | undefined,
): boolean {
  const isAll = key !== undefined && end - start === text.length;
  if (
    LABEL.test(
      isAll ? `${key.slice(-LONGEST_LABEL)}:` : text.slice(Math.max(0, start - LONGEST_LABEL), start),
    )
  )
    return true;
  if (end - start < MIN_WORD_LENGTH) return false;
  if (use === "failure" || use === "request") return true;
  return isAll && (use === "shown" || /^\d+$/.test(text));
}
