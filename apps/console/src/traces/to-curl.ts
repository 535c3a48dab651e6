import type { Exchange } from "@patchbay/definitions";

/** curl works these out, and would not unpack an answer that it was only told to ask for. */
const LEFT_TO_CURL = new Set(["accept-encoding", "content-length"]);

function shellQuote(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

/** A POSIX shell command for a traced request. A trace has `[redacted:NAME]` for each secret, and so has this. */
export function toCurl({ method, url, headers, body }: Exchange["request"]): string {
  const verb = method === "HEAD" ? "--head" : `--request ${shellQuote(method)}`;
  const lines = [`curl --globoff --compressed ${verb} --url ${shellQuote(url)}`];
  for (const [name, value] of Object.entries(headers)) {
    // To curl, "Name:" removes a header, and "Name;" sends it empty.
    if (!LEFT_TO_CURL.has(name.toLowerCase()))
      lines.push(`--header ${shellQuote(value === "" ? `${name};` : `${name}: ${value}`)}`);
  }
  // Unlike --data, this never takes a leading @ for a file's name.
  if (body !== null) lines.push(`--data-raw ${shellQuote(body)}`);
  return lines.join(" \\\n  ");
}
