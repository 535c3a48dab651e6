import { percentEncode } from "@patchbay/templating";
import { ImportError } from "../imported-tool.ts";

/** The request that cURL would send. */
export interface CurlRequest {
  method: string;
  url: string;
  headers: [string, string][];
  body: string | undefined;
  user: string | undefined;
  followsRedirects: boolean;
  timeout: number | undefined;
  notes: string[];
}

const SHORT: Record<string, string> = {
  X: "request",
  H: "header",
  d: "data",
  u: "user",
  b: "cookie",
  A: "user-agent",
  e: "referer",
  m: "max-time",
  F: "form",
  T: "upload-file",
  G: "get",
  g: "globoff",
  I: "head",
  L: "location",
  k: "insecure",
  o: "output",
  w: "write-out",
  x: "proxy",
  U: "proxy-user",
  E: "cert",
  c: "cookie-jar",
  D: "dump-header",
  K: "config",
  r: "range",
};
const TAKES_VALUE =
  /^(request|header|data(-\w+)?|json|user|cookie(-jar)?|user-agent|referer|url(-query)?|oauth2-bearer|max-(time|redirs)|form(-string)?|upload-file|output|write-out|proxy(-user)?|cert(-type)?|key|pass|cacert|dump-header|config|range|connect-(timeout|to)|retry(-delay|-max-time)?|resolve|aws-sigv4|unix-socket|limit-rate|interface)$/;
/** These change only how cURL connects or what it prints. */
const HARMLESS =
  /^([sSvifNO#46]|silent|show-error|verbose|include|fail(-with-body)?|compressed|output|write-out|dump-header|http[\d.]+|basic|no-progress-meter|connect-timeout)$/;

export function readCurlOptions([program = "", ...words]: string[]): CurlRequest {
  if (/^invoke-(webrequest|restmethod)$|^\$session$/i.test(program))
    throw new ImportError("This is PowerShell's own client. In the browser, choose 'Copy as cURL'.");
  if (!/(^|[/\\])curl(\.exe)?$/i.test(program)) throw new ImportError("The command must start with 'curl'.");
  const headers: CurlRequest["headers"] = [];
  const [urls, data, query, notes]: [string[], string[], string[], string[]] = [[], [], [], []];
  const settings = new Map<string, string>();

  for (const [name, value] of optionsIn(words)) {
    if (name === "url") urls.push(value);
    else if (name === "header") headers.push(...readHeader(value));
    else if (name === "user-agent" || name === "referer")
      headers.push([name === "referer" ? "Referer" : "User-Agent", value]);
    else if (name === "cookie" && value.includes("=")) headers.push(["Cookie", value]);
    else if (name === "oauth2-bearer") headers.push(["Authorization", `Bearer ${value}`]);
    else if (name === "url-query") query.push(encodeField(value));
    else if (/^(form|upload-file)/.test(name))
      throw new ImportError(`--${name} sends a multipart form or a file, which a tool cannot.`);
    else if (name === "json" || name.startsWith("data")) {
      if (name !== "data-raw" && (name === "data-urlencode" ? /^[^=]*@/ : /^@/).test(value))
        throw new ImportError(`--${name} reads a file. Put its content in the command.`);
      data.push(name === "data-urlencode" ? encodeField(value) : value);
      settings.set(name, "");
    } else if (/^(request|user|max-time|get|head|location|globoff)$/.test(name)) settings.set(name, value);
    else if (!HARMLESS.test(name))
      notes.push(`The option ${name.length > 1 ? "--" : "-"}${name} was left out.`);
  }
  const [url] = urls;
  if (url === undefined) throw new ImportError("The command has no URL.");
  if (urls.length > 1)
    throw new ImportError(
      `The command has ${urls.length} words that are no option. Import one request, with one URL.`,
    );

  const isJson = settings.has("json");
  if (settings.has("get")) query.push(...data.splice(0));
  const body = data.length > 0 ? data.join(isJson ? "" : "&") : undefined;
  if (body !== undefined && !headers.some(([name]) => name.toLowerCase() === "content-type"))
    headers.push(["Content-Type", isJson ? "application/json" : "application/x-www-form-urlencoded"]);
  // To cURL, brackets and braces in a URL are ranges and lists, so a browser escapes them.
  const [address = ""] = (settings.has("globoff") ? url : url.replace(/\\([[\]{}])/g, "$1")).split("#", 1);
  const implied = settings.has("head") ? "HEAD" : body === undefined ? "GET" : "POST";
  return {
    method: settings.get("request")?.toUpperCase() ?? implied,
    url: query.length > 0 ? `${address}${address.includes("?") ? "&" : "?"}${query.join("&")}` : address,
    headers,
    body,
    user: settings.get("user"),
    followsRedirects: settings.has("location"),
    timeout: Number(settings.get("max-time")) || undefined,
    notes,
  };
}

/** Each option by its long name. A bare word is a URL. */
function* optionsIn(words: string[]): Generator<[name: string, value: string]> {
  let index = 0;
  const valueOf = (name: string): string => {
    const value = words[index++];
    if (value === undefined) throw new ImportError(`--${name} needs a value.`);
    return value;
  };
  for (let word = words[index++]; word !== undefined; word = words[index++]) {
    if (!word.startsWith("-")) yield ["url", word];
    else if (word.startsWith("--")) {
      const [name = "", ...value] = word.slice(2).split("=");
      yield [name, value.length > 0 || !TAKES_VALUE.test(name) ? value.join("=") : valueOf(name)];
    } else {
      for (let at = 1; at < word.length; at++) {
        const name = SHORT[word.charAt(at)] ?? word.charAt(at);
        const takesValue = TAKES_VALUE.test(name);
        yield [name, takesValue ? word.slice(at + 1) || valueOf(name) : ""];
        if (takesValue) break;
      }
    }
  }
}

/** To cURL, `Name:` removes a header and `Name;` sends an empty one. */
function readHeader(text: string): CurlRequest["headers"] {
  const colon = text.indexOf(":", 1);
  if (colon === -1 && !text.endsWith(";"))
    throw new ImportError("A header has no colon between its name and its value.");
  if (colon === -1) return [[text.slice(0, -1), ""]];
  const value = text.slice(colon + 1).trim();
  return value === "" ? [] : [[text.slice(0, colon).trim(), value]];
}

function encodeField(field: string): string {
  const equals = field.indexOf("=");
  return (equals > 0 ? field.slice(0, equals + 1) : "") + percentEncode(field.slice(equals + 1));
}
