const STORAGE_KEY = "patchbay.unanswered";
const REMEMBERED_MS = 60 * 60_000;

interface Unanswered {
  key: string;
  /** Of the request, which may be about a person and so is not stored. */
  checksum: number;
  sentAt: number;
}

/** `randomUUID` is missing where the console is served without TLS. */
export const createIdempotencyKey = (): string => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * Notes an action until `answered` is called, also over a reload. Gives the key to send it with: that of the same
 * action if its answer never came, so that the server answers it again and does not act again. Each `subject` has
 * only its latest action noted, so that pause, resume and pause are three.
 */
export function beginAction(
  subject: string,
  request: string,
  newKey: string,
): { key: string; answered: () => void } {
  const slot = `${STORAGE_KEY}.${subject}`;
  const read = (): Unanswered | null => JSON.parse(sessionStorage.getItem(slot) ?? "null");
  const [earlier, checksum] = [read(), checksumOf(request)];
  const key =
    earlier?.checksum === checksum && Date.now() - earlier.sentAt < REMEMBERED_MS ? earlier.key : newKey;
  try {
    sessionStorage.setItem(slot, JSON.stringify({ key, checksum, sentAt: Date.now() }));
  } catch {
    // Storage is full, which must not stop the action.
  }
  return { key, answered: () => read()?.key === key && sessionStorage.removeItem(slot) };
}

function checksumOf(text: string): number {
  let sum = 0;
  for (let index = 0; index < text.length; index++) sum = Math.imul(sum ^ text.charCodeAt(index), 16_777_619);
  return sum;
}
