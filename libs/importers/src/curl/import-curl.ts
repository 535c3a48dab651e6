import { unescape } from "node:querystring";
import { headerNameProblem, HTTP_METHODS } from "@patchbay/definitions";
import { isCredentialHeader } from "@patchbay/engine";
import { setMember, tryParseJson, type JsonValue } from "@patchbay/json";
import { findHeader, splitUrl } from "@patchbay/templating";
import { ImportError, literal, toIdentifier, type ImportedTool } from "../imported-tool.ts";
import { Credentials, isCredentialField } from "./credentials.ts";
import { isPlaceholder } from "./is-placeholder.ts";
import { readCurlOptions, type CurlRequest } from "./read-curl-options.ts";
import { splitCommand } from "./split-command.ts";

/** What a browser says about itself, and what would keep the answer from being read. */
const BROWSER_HEADER =
  /^(sec-.*|priority|dnt|te|accept-encoding|upgrade-insecure-requests|if-none-match|if-modified-since)$/i;
/** A name or an email address, as against a key. */
const USER_NAME = /^[a-z][a-z.-]{0,19}\d{0,2}$|@/i;

export function importCurl(command: string): ImportedTool {
  const { words, variables, rest } = splitCommand(command);
  const request = readCurlOptions(words);
  const { notes } = request;
  const method = HTTP_METHODS.find((known) => known === request.method);
  if (!method) throw new ImportError(`The method must be one of ${HTTP_METHODS.join(", ")}.`);
  const address = /^\w+:\/\//.test(request.url) ? request.url : `https://${request.url}`;
  const url = URL.parse(address);
  if (!url || !/^https?:$/.test(url.protocol) || !/^[\w.:[\]-]+$/.test(url.hostname))
    throw new ImportError(
      "The URL must be http(s) with a host. Replace any variable or placeholder in its host.",
    );

  const credentials = new Credentials(url.hostname, variables);
  const [path = "", ...query] = address.slice(splitUrl(address).base.length).split("?");
  const pathTemplate = credentials.path(path);
  const headers = toHeaders(request, credentials);
  const config: ImportedTool["config"] = {
    method,
    url: url.origin + pathTemplate + (query.length > 0 ? `?${credentials.pairs(query.join("?"))}` : ""),
    headers,
    query: {},
    body: toBody(request, credentials),
  };
  const user = request.user ?? (url.username + url.password && unescape(`${url.username}:${url.password}`));
  if (user && !Object.keys(headers).some((name) => /^authorization$/i.test(name)))
    config.auth = toBasicAuth(user, credentials, notes);
  if (request.followsRedirects) config.follow_redirects = true;
  if (request.timeout) config.timeout = Math.min(request.timeout, 120);

  const sent = JSON.stringify(config);
  const unexpanded = [...variables].filter((name) => sent.includes(name));
  if (unexpanded.length > 0) notes.push(`These shell variables were kept as text: ${unexpanded.join(", ")}.`);
  if (rest !== "") notes.push("What follows the cURL command was left out.");
  const noun = pathTemplate.split("/").findLast((segment) => /^[a-z][a-z_.-]+$/i.test(segment));
  const name = toIdentifier(`${method} ${noun ?? url.hostname}`);
  return { key: name, name, description: "", json_schema: {}, config, secrets: credentials.secrets, notes };
}

/** Many APIs take their key as the user name, with no password or an `X`. A short name such as `api` is no secret. */
function toBasicAuth(
  user: string,
  credentials: Credentials,
  notes: string[],
): ImportedTool["config"]["auth"] {
  const [username = "", ...rest] = user.split(":");
  const password = rest.join(":");
  const isShort = /^\w{0,7}$/.test(username);
  const asName = (): string => (isShort ? username : credentials.token("username", username));
  if (!/^x?$/i.test(password))
    return { type: "basic", username: asName(), password: credentials.token("password", password) };

  const isName = USER_NAME.test(username);
  if (rest.length === 0 && isName) {
    notes.push(
      "-u has no password, so cURL would ask for one. The draft reads it from a secret for you to create.",
    );
    return { type: "basic", username: asName(), password: credentials.missing("password") };
  }
  if (rest.length === 0)
    notes.push("-u has no password, so its value was taken as an API key, with an empty password.");
  const isKey = !isName || !isShort || isPlaceholder(username);
  return { type: "basic", username: isKey ? credentials.token("key", username) : username, password };
}

function toHeaders(request: CurlRequest, credentials: Credentials): Record<string, string> {
  const merged = new Map<string, [string, string]>();
  const dropped: string[] = [];
  for (const [name, value] of request.headers) {
    const key = name.toLowerCase();
    const earlier = merged.get(key);
    if (BROWSER_HEADER.test(name) || headerNameProblem(name)) dropped.push(name);
    else if (earlier) earlier[1] += `${key === "cookie" ? ";" : ","} ${value}`;
    else merged.set(key, [name, value]);
  }
  if (dropped.length > 0) request.notes.push(`These headers were left out: ${dropped.join(", ")}.`);
  if (merged.has("idempotency-key"))
    request.notes.push(
      "The Idempotency-Key is the same on every run. Use {{system_vars.run_id}} or an argument.",
    );
  const headers: Record<string, string> = {};
  for (const [key, [name, value]] of merged) {
    const isCredential =
      isCredentialHeader(name) || isCredentialField(name) || /(?<!idempotency)[-_]key$/.test(key);
    setMember(headers, name, isCredential ? credentials.header(name, value) : literal(value));
  }
  return headers;
}

function toBody({ body, headers, notes }: CurlRequest, credentials: Credentials): JsonValue {
  if (body === undefined) return null;
  const type = findHeader(headers, "content-type") ?? "";
  const isForm = /x-www-form-urlencoded/i.test(type);
  const json = /^\s*[[{]/.test(body) ? tryParseJson(body) : undefined;
  if (json === undefined) return isForm ? credentials.pairs(body) : literal(body);
  if (isForm)
    notes.push("The body is JSON, but cURL sends it as a form. Set Content-Type if the API wants JSON.");
  // A value is written as JSON only under a JSON type, and a very large integer would gain quotes.
  const staysTheSame = /^[^;]*[/+]json\s*(;|$)/i.test(type) && !/[:,[]\s*-?\d{16}/.test(body);
  return staysTheSame ? credentials.json(json) : credentials.jsonText(body);
}
