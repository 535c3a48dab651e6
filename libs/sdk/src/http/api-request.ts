import type { RequestOptions } from "../client-options.ts";
import type { Endpoint } from "./endpoint.ts";

export interface ApiRequest {
  method: string;
  path: string;
  input: Record<string, unknown>;
  options: RequestOptions;
}

/** Reads a method's arguments: the path parameters, the input, the options. */
export function toApiRequest({ address, noInput }: Endpoint, values: unknown[]): ApiRequest {
  const [method = "", pattern = ""] = address.split(" ");
  let next = 0;
  const path = pattern.replaceAll(/\{(\w+)\}/g, (_, name: string) => {
    const value = values[next++];
    // A URL drops a segment of one or two dots, however it is encoded, and the request would go elsewhere.
    if (typeof value === "number" || (typeof value === "string" && !/^\.{0,2}$/.test(value)))
      return encodeURIComponent(value);
    throw new TypeError(`${address} needs its '${name}' as an argument, but got ${JSON.stringify(value)}.`);
  });
  const input = (noInput ? undefined : values[next++]) ?? {};
  return { method, path, input: input as ApiRequest["input"], options: values[next] ?? {} };
}

/** The path with its query string, and the body. */
export function encodeRequest({ method, path, input }: ApiRequest): { target: string; body?: string } {
  if (method === "POST" || method === "PATCH") return { target: path, body: JSON.stringify(input) };
  const query = new URLSearchParams();
  for (const [name, values] of Object.entries(input)) {
    for (const value of [values].flat()) {
      if (value !== undefined) query.append(name, typeof value === "string" ? value : JSON.stringify(value));
    }
  }
  const search = query.toString();
  return { target: search ? `${path}?${search}` : path };
}
