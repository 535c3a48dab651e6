import { INVALID_URL_MESSAGE } from "@patchbay/network-guard/network-error";
import { findHeader, type Header, type RenderedUrl } from "@patchbay/templating";
import { LRUCache } from "lru-cache";
import { OperationError } from "../operation-error.ts";

interface Destination {
  origin: string;
  hostname: string;
}

export interface OutgoingRequest extends Destination {
  method: string;
  /** Scheme and authority as the author's template gave them, so that a secret in them can be masked. */
  base: string;
  target: string;
  headers: Header[];
  body: string | null;
}

const DEFAULT_HEADERS = [
  ["Accept", "application/json, */*;q=0.8"],
  ["Accept-Encoding", "gzip, deflate, br"],
  ["User-Agent", "Patchbay"],
].map(([name = "", value = ""]) => ({ lowerCaseName: name.toLowerCase(), header: [name, value] as Header }));

const destinations = new LRUCache<string, Destination>({ max: 1000, memoMethod: parseDestination });

export function toRequest({
  method,
  url,
  headers,
  body,
}: {
  method: string;
  url: RenderedUrl;
  headers: Header[];
  body: string | null;
}): OutgoingRequest {
  const { origin, hostname } = destinations.memo(url.base);
  const allHeaders = [...headers];
  for (const { lowerCaseName, header } of DEFAULT_HEADERS) {
    if (findHeader(headers, lowerCaseName) === undefined) allHeaders.push(header);
  }
  return { method, origin, hostname, base: url.base, target: url.target, headers: allHeaders, body };
}

export function isDefaultHeader([name, value]: Header): boolean {
  return DEFAULT_HEADERS.some(({ header }) => header[0] === name && header[1] === value);
}

function parseDestination(base: string): Destination {
  const url = /^https?:\/\/[^\s\\]{1,1024}$/i.test(base) ? URL.parse(base) : null;
  if (!url) throw new OperationError("tool_config", INVALID_URL_MESSAGE);
  if (url.username !== "" || url.password !== "") {
    throw new OperationError("tool_config", "HTTP operation URL must not hold a user name or password", {
      hint: 'Use auth with type "basic".',
    });
  }
  return { origin: url.origin, hostname: url.hostname };
}

/** Broader than the names that publishing warns of: masking too much costs little. */
export function isCredentialHeader(name: string): boolean {
  return /authorization|cookie|api[-_]?key|token|secret|password|(?:access|auth|subscription|private)[-_]key|^x-auth$/i.test(
    name,
  );
}
