/** `encodeURIComponent`, which would throw on a lone surrogate. */
export function percentEncode(text: string): string {
  return encodeURIComponent(text.toWellFormed());
}

const UNSENDABLE = /[^\x21-\x7e]+/g;

/** Encodes only what a request line cannot carry (spaces, controls, non-ASCII); the rest stays as written. */
export function encodeUnsendable(text: string): string {
  return text.replace(UNSENDABLE, percentEncode);
}
