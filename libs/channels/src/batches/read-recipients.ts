import { setImmediate as yieldToOthers } from "node:timers/promises";
import {
  contactKeySchema,
  isReservedKey,
  MAX_USERDATA_BYTES,
  PatchbayError,
  reservedKeyMessage,
  type Finding,
  type NewRecipient,
  type RecipientSource,
} from "@patchbay/definitions";
import { isSupportedCountry, type CountryCode } from "libphonenumber-js/max";
import { readCsv, type RawRecipient } from "./read-csv.ts";
import { readPhoneNumber } from "./read-phone-number.ts";

const MAX_PROBLEMS = 100;
const ROWS_BETWEEN_YIELDS = 200;
/** With the exponent's sign, since `12e45` may be a key in hexadecimal. */
const ROUNDED_KEY = /^\s*[+-]?\d([.,]\d+)?e\+\d+\s*$/i;

/** Recipients with their numbers in E.164, and what is wrong with the others. */
export async function readRecipients({
  recipients: given,
  csv,
  default_country,
  allow_repeats = false,
}: RecipientSource): Promise<{ recipients: NewRecipient[]; problems: Finding[] }> {
  if ((given === undefined) === (csv === undefined))
    throw new PatchbayError("BAD_REQUEST", "Give either recipients or csv.");
  const country = default_country?.toUpperCase();
  if (country !== undefined && !isSupportedCountry(country)) {
    throw new PatchbayError(
      "BAD_REQUEST",
      `default_country '${country}' is not an ISO 3166 code, such as US or GB.`,
    );
  }
  const rows =
    given?.map((recipient, index) => ({ ...recipient, path: `recipients.${index}` })) ??
    (await readCsv(csv ?? ""));

  const [recipients, problems] = [[] as NewRecipient[], [] as Finding[]];
  const findRepeat = repeatFinder(allow_repeats);
  for (const [index, row] of rows.entries()) {
    if (index % ROWS_BETWEEN_YIELDS === 0) await yieldToOthers();
    const read = toRecipient(row, country);
    const result = typeof read === "string" ? read : (findRepeat(read, row.path) ?? read);
    if (typeof result !== "string") recipients.push(result);
    else if (problems.push({ path: row.path, code: "invalid_recipient", message: result }) === MAX_PROBLEMS)
      break;
  }
  if (rows.length === 0)
    problems.push({ path: "", code: "no_recipients", message: "There are no recipients." });
  return { recipients, problems };
}

/** Remembers each recipient that it is shown, and says what is wrong with one that repeats an earlier one. */
function repeatFinder(
  mayShareNumbers: boolean,
): (recipient: NewRecipient, path: string) => string | undefined {
  const seen = new Map<string, string>();
  return (recipient, path) => {
    const identity = mayShareNumbers ? JSON.stringify(recipient) : recipient.to;
    const first = seen.get(identity);
    if (first === undefined) return void seen.set(identity, path);
    return mayShareNumbers
      ? `This repeats ${first} in every cell, so the person would be called twice.`
      : `This repeats ${first}: ${recipient.to} would be called twice. If several people share the number, set allow_repeats.`;
  };
}

/** The recipient, or what is wrong with the row. */
function toRecipient(
  { to, contact_key, userdata = {}, problem }: RawRecipient,
  country: CountryCode | undefined,
): NewRecipient | string {
  if (problem !== undefined) return problem;
  const phone = readPhoneNumber(to, country);
  if (phone.problem !== undefined) return phone.problem;
  if (contact_key !== undefined && ROUNDED_KEY.test(contact_key))
    return `The contact_key '${contact_key.slice(0, 40)}' is a number that a spreadsheet has rounded, so several people may have it. Format the column as text and enter the key again.`;
  const key = contactKeySchema.safeParse(contact_key ?? phone.number);
  if (!key.success) return `contact_key: ${key.error.issues[0]?.message}`;
  const reserved = Object.keys(userdata).find(isReservedKey);
  if (reserved !== undefined) return reservedKeyMessage(reserved);
  if (Buffer.byteLength(JSON.stringify(userdata)) > MAX_USERDATA_BYTES)
    return "The userdata is over its limit of 256 KiB.";
  return { to: phone.number, contact_key: key.data, userdata };
}
