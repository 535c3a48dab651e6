/** What the host tells a script of a URL, and what the script may set. */
export const URL_PARTS = [
  "href",
  "protocol",
  "username",
  "password",
  "host",
  "hostname",
  "port",
  "pathname",
  "search",
  "hash",
] as const;

export type UrlPart = (typeof URL_PARTS)[number];
export type UrlParts = Record<UrlPart | "origin", string>;
