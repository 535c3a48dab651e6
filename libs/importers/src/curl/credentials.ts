import { unescape } from "node:querystring";
import { isJsonObject, type JsonValue } from "@patchbay/json";
import { freeName, literal, secretName, toIdentifier, type WantedSecret } from "../imported-tool.ts";
import { isPlaceholder } from "./is-placeholder.ts";

const CREDENTIAL_FIELD =
  /(^|_)(token|secret|password|passwd|pwd|signature|sig|jwt|hapikey|appid)$|(^|(api|access|auth|secret|private|subscription|app)_?)key$|^auth$/;
const CURSOR_FIELD = /page|next|continuation|sync/;
/** Services whose URLs hold a credential in the path. */
const CREDENTIAL_IN_PATH =
  /^(hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/|api\.telegram\.org\/bot(?=\d))(.+)/;

/** Turns the parts of one request into templates, with a secret in place of each credential. */
export class Credentials {
  readonly secrets: WantedSecret[] = [];
  readonly #host: string;
  readonly #variables: Set<string>;

  constructor(host: string, variables: Set<string>) {
    this.#host = host;
    this.#variables = variables;
  }

  /** A shell variable or a placeholder names a secret and gives it no value. A null says that there is none. */
  token(purpose: string, text: string): string {
    if (text === "" || text === "null") return text;
    const isVariable = this.#variables.has(text);
    const wanted = isVariable
      ? toIdentifier(text.replace(/^\$env:/i, "")).toUpperCase()
      : secretName(this.#host, purpose);
    const hasVariable = [...this.#variables].some((variable) => text.includes(variable));
    return this.#secret(wanted, hasVariable || isPlaceholder(text) ? undefined : text);
  }

  /** A credential that the command needs and does not hold. */
  missing(purpose: string): string {
    return this.#secret(secretName(this.#host, purpose), undefined);
  }

  #secret(wanted: string, value: string | undefined): string {
    let secret = this.secrets.find(
      (known) => known.value === value && (value !== undefined || known.name === wanted),
    );
    if (!secret) {
      const name = freeName(wanted, (taken) => this.secrets.some((known) => known.name === taken));
      this.secrets.push((secret = { name, host: this.#host, value }));
    }
    return `{{secrets.${secret.name}}}`;
  }

  header(name: string, value: string): string {
    const [, scheme = "", credential = value] = /authorization/i.test(name)
      ? (/^([\w-]+ +)(.+)$/.exec(value) ?? [])
      : [];
    return scheme + this.token(/^authorization$/i.test(name) ? "token" : name, credential);
  }

  path(path: string): string {
    const [, prefix, rest] = CREDENTIAL_IN_PATH.exec(this.#host + path) ?? [];
    if (!prefix || !rest) return literal(path);
    const credential = prefix.endsWith("bot") ? (rest.split("/", 1)[0] ?? "") : rest;
    return (
      prefix.slice(this.#host.length) +
      this.token("token", credential) +
      literal(rest.slice(credential.length))
    );
  }

  /** A query or a form. All but its credentials stays as written. */
  pairs(text: string): string {
    return text
      .split("&")
      .map((pair) => {
        const equals = pair.indexOf("=");
        const name = unescape(pair.slice(0, Math.max(0, equals)));
        if (!isCredentialField(name)) return literal(pair);
        return (
          literal(pair.slice(0, equals + 1)) +
          this.token(name, unescape(pair.slice(equals + 1).replaceAll("+", " ")))
        );
      })
      .join("&");
  }

  json(value: JsonValue, name = ""): JsonValue {
    if (typeof value === "string") return isCredentialMember(name) ? this.token(name, value) : literal(value);
    if (Array.isArray(value)) return value.map((element) => this.json(element));
    if (!isJsonObject(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, this.json(member, key)]));
  }

  /** JSON that must stay text. All but its credentials stays as written. */
  jsonText(text: string): string {
    let name = "";
    return text.replace(/("(?:[^"\\]|\\.)*")(\s*:)?|[,[{]/g, (piece, quoted?: string, colon?: string) => {
      const isCredential = quoted !== undefined && colon === undefined && isCredentialMember(name);
      const [field, content] = [name, quoted === undefined ? "" : (JSON.parse(quoted) as string)];
      name = colon === undefined ? "" : content;
      return isCredential ? `"${this.token(field, content)}"` : literal(piece);
    });
  }
}

/** In a body, a plain `key` is mostly data. */
function isCredentialMember(name: string): boolean {
  return name !== "key" && isCredentialField(name);
}

export function isCredentialField(name: string): boolean {
  const words = toIdentifier(name);
  return CREDENTIAL_FIELD.test(words) && !CURSOR_FIELD.test(words);
}
