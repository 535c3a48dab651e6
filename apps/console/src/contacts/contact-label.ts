import { ANONYMOUS_KEY } from "@patchbay/definitions";

/** A single-use key means nothing to a reader. Its end tells one such caller from the next. */
export function contactLabel(key: string): string {
  return ANONYMOUS_KEY.test(key) ? `Anonymous ${key.slice(-4)}` : key;
}
