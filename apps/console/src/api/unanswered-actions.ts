import { digestOf } from "../lib/digest-of.ts";

const STORAGE_KEY = "patchbay.unanswered";
const REMEMBERED_MS = 60 * 60_000;

interface Unanswered {
  key: string;
  /** Of the request, which may be about a person. It is too short to tell who. */
  checksum: string;
  sentAt: number;
}

/**
 * Notes an action until `answered` is called, also over a reload. Gives the key to send it with: that of the same
 * action if its answer never came, so that the server answers it again and does not act again. Each `subject` has
 * only its latest action noted, so that making a thing, deleting it and making it again are three.
 */
export function beginAction(
  subject: string,
  request: string,
  newKey: string,
): { key: string; answered: () => void } {
  const slot = `${STORAGE_KEY}.${subject}`;
  const read = (): Unanswered | null => JSON.parse(sessionStorage.getItem(slot) ?? "null");
  const [earlier, checksum] = [read(), digestOf(request).slice(0, 8)];
  const key =
    earlier?.checksum === checksum && Date.now() - earlier.sentAt < REMEMBERED_MS ? earlier.key : newKey;
  try {
    sessionStorage.setItem(slot, JSON.stringify({ key, checksum, sentAt: Date.now() }));
  } catch {
    // Storage is full, which must not stop the action.
  }
  return { key, answered: () => read()?.key === key && sessionStorage.removeItem(slot) };
}
