import type { HttpConfig } from "@patchbay/definitions";
import type { JsonObject } from "@patchbay/json";

/** A request that was read from a command or a document, before its names are made unique in a workspace. */
export interface ImportedTool {
  /** What the source calls it. */
  key: string;
  name: string;
  description: string;
  json_schema: JsonObject;
  config: Omit<HttpConfig, "timeout"> & { timeout?: number };
  secrets: WantedSecret[];
  notes: string[];
}

export interface WantedSecret {
  name: string;
  host: string;
  /** The security scheme of a document that asks for it. */
  scheme?: string;
  /** Only if the source has it. */
  value?: string;
}

/** Its message is for the person who imports. */
export class ImportError extends Error {}

/** Text that stays text in a template. */
export function literal(text: string): string {
  return text.replaceAll("{{", "\\{{");
}

/** Leaves room for a suffix that makes it unique. */
export function toIdentifier(text: string): string {
  const words = text
    .replace(/([a-z\d])([A-Z])/g, "$1_$2")
    .toLowerCase()
    .match(/[a-z\d]+/g) ?? ["unnamed"];
  return words.join("_").replace(/^\d/, "_$&").slice(0, 58);
}

/** `STRIPE_API_KEY` for `api.stripe.com` and `X-Api-Key`. */
export function secretName(host: string, purpose: string): string {
  const labels = host
    .split(".")
    .filter((label) => !/^(api|www|com?|\d+)$/.test(label) && !label.includes(":"));
  const site = /\.(com|co\.\w+)$/.test(host) ? labels.findLast((label) => label.length > 2) : labels.at(-2);
  return toIdentifier(`${site ?? labels[0] ?? ""} ${purpose.replace(/^x-/i, "")}`).toUpperCase();
}

export function freeName(wanted: string, isTaken: (name: string) => boolean): string {
  let name = wanted;
  for (let count = 2; isTaken(name); count++) name = `${wanted}_${count}`;
  return name;
}
