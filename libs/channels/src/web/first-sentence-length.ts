const MAX_SENTENCE_LENGTH = 400;

// A full stop counts only once a space follows, since the next piece may make it "3.5". After a title or an initial it does not.
const SENTENCE_END =
  /(?:[!?…؟।]|(?<!(?:^|[\s.(])(?:\p{Lu}|Mr|Mrs|Ms|Dr|Prof|St|e\.g|i\.e|vs))\.)["'”’)\]]*\s|[。！？\n]/u;

/** The length of the first whole sentence of a line that is still being written, or 0 if there is none yet. */
export function firstSentenceLength(text: string): number {
  const start = text.slice(0, MAX_SENTENCE_LENGTH);
  const end = SENTENCE_END.exec(start);
  if (end) return end.index + end[0].length;
  if (text.length <= MAX_SENTENCE_LENGTH) return 0;
  return start.lastIndexOf(" ") + 1 || (start.isWellFormed() ? start.length : start.length - 1);
}
