const FAULT =
  /^(required|mandatory|missing|invalid|incorrect|wrong|blank|empty|null|expired|revoked|short|long|weak|common|mismatch|match|valid|must)$/;
const OTHER_WORD =
  /^(the|this|a|is|are|was|has|be|too|not|no|can|t|cannot|may|should|does|doesn|or|at|least|most|minimum|characters|provided|present|field|value|string|password|token)$/;
const MAX_LENGTH = 80;

/**
 * Whether a field's text is what a validator says of the field, as in `{"password": "is required"}`. Every word must be a
 * known one: taking a message for a password spoils a text, but the reverse would leak.
 */
export function isComplaint(text: string): boolean {
  if (text.length > MAX_LENGTH) return false;
  const words = text
    .toLowerCase()
    .replace(/ \d{1,3} | ?\.$/g, " ")
    .trim()
    .split(/[ _'’]/);
  return (
    words.some((word) => FAULT.test(word)) && words.every((word) => FAULT.test(word) || OTHER_WORD.test(word))
  );
}
