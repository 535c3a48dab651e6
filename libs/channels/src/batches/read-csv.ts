import { Readable } from "node:stream";
import { setImmediate as yieldToOthers } from "node:timers/promises";
import { MAX_RECIPIENTS, MAX_USERDATA_BYTES, PatchbayError } from "@patchbay/definitions";
import { parse as parseStream, type Options } from "csv-parse";
import { parse } from "csv-parse/sync";

/** A recipient as written, and where. */
export interface RawRecipient {
  path: string;
  to: string;
  contact_key?: string | undefined;
  userdata?: Record<string, string> | undefined;
  /** What is wrong with the row as a whole. */
  problem?: string | undefined;
}

const DELIMITERS = [",", ";", "\t", "|"];
const PHONE_COLUMNS = [
  "to",
  "phone",
  "phone_number",
  "phonenumber",
  "mobile",
  "mobile_number",
  "mobile_phone",
  "telephone",
  "tel",
  "number",
];
const MAX_TITLE_ROWS = 30;
const MAX_COLUMNS = 500;
const CHUNK_BYTES = 16 * 1024;

interface Header {
  delimiter: string;
  /** From 0. */
  row: number;
  keys: string[];
}

/** Reads a list as spreadsheets save it. The header is the first row that names a phone column; every cell stays text. */
export async function readCsv(text: string): Promise<RawRecipient[]> {
  if (/[\0\uFFFD]/.test(text))
    throw refusal('it is not UTF-8, so some of its letters are lost. Save it as "CSV UTF-8"');
  const header = findHeader(text);
  const { keys } = header;
  const phoneKey = findPhoneKey(keys);
  if (keys.length > MAX_COLUMNS) throw refusal(`it has more than ${MAX_COLUMNS} columns`);
  const repeated = keys.find((key, index) => key !== "" && keys.indexOf(key) !== index);
  if (repeated !== undefined) throw refusal(`it has two columns named '${repeated}'`);

  const recipients: RawRecipient[] = [];
  let index = -1;
  for await (const written of readRows(text, header.delimiter)) {
    index++;
    const cells = written.map(unwrap);
    const isHeader = index <= header.row || keys.every((key, column) => key === toKey(cells[column] ?? ""));
    if (isHeader || cells.every((cell) => cell === "")) continue;
    if (recipients.length === MAX_RECIPIENTS)
      throw refusal(`a batch has at most ${MAX_RECIPIENTS} recipients`);
    const filled = cells.flatMap((cell, column) =>
      cell === "" ? [] : [[keys[column] ?? "", cell] as const],
    );
    const { [phoneKey]: to = "", contact_key, "": stray, ...userdata } = Object.fromEntries(filled);
    const problem =
      stray === undefined
        ? undefined
        : `'${stray.slice(0, 40)}' is in a column that has no name. Is a '${header.delimiter}' in the row unquoted?`;
    recipients.push({ path: `row ${index + 1}`, to, contact_key, userdata, problem });
  }
  return recipients;
}

function findHeader(text: string): Header {
  const candidates = DELIMITERS.flatMap((delimiter) => {
    const rows = peekAtRows(text, delimiter).map((cells) => cells.map(toKey));
    const row = rows.findIndex((keys) => keys.some((key) => PHONE_COLUMNS.includes(key)));
    return row === -1 ? [] : { delimiter, row, keys: rows[row] ?? [] };
  });
  const [widest] = candidates.sort((a, b) => b.keys.length - a.keys.length);
  if (!widest)
    throw refusal("no row is a header with a column for the number. Name that column 'phone' or 'to'");
  return widest;
}

function findPhoneKey(keys: string[]): string {
  const [first = "", second] = PHONE_COLUMNS.filter((key) => keys.includes(key));
  // `number` is as often a row's own number, so it yields to any other.
  if (first === "to" || second === undefined || second === "number") return first;
  throw refusal(`both '${first}' and '${second}' could be the number to call. Name the right one 'to'`);
}

const LENIENT: Options = {
  record_delimiter: ["\r\n", "\n", "\r"],
  bom: true,
  ltrim: true,
  relax_column_count: true,
  relax_quotes: true,
  max_record_size: MAX_USERDATA_BYTES,
};

/** A wrong guess at the delimiter is no error here. */
function peekAtRows(text: string, delimiter: string): string[][] {
  return parse(text.slice(0, 65_536), {
    ...LENIENT,
    delimiter,
    to: MAX_TITLE_ROWS,
    skip_records_with_error: true,
  });
}

/** A piece at a time, so that a large file neither holds up calls nor is read past the limit. */
async function* readRows(text: string, delimiter: string): AsyncGenerator<string[]> {
  async function* pieces(): AsyncGenerator<Buffer> {
    const bytes = Buffer.from(text);
    for (let start = 0; start < bytes.length; start += CHUNK_BYTES)
      yield await yieldToOthers(bytes.subarray(start, start + CHUNK_BYTES));
  }
  try {
    yield* Readable.from(pieces()).pipe(parseStream({ ...LENIENT, delimiter }));
  } catch (error) {
    throw refusal((error as Error).message.slice(0, 200));
  }
}

/** `First Name` is read as `{{userdata.first_name}}`. */
function toKey(title: string): string {
  return title
    .normalize()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "_")
    .replace(/^_|_$/g, "");
}

/** Without the marks by which people keep a spreadsheet from reading a cell as a number. */
function unwrap(cell: string): string {
  return cell
    .trim()
    .replace(/^="(.*)"$/, "$1")
    .replace(/^'(?=[\d+=@-])/, "");
}

function refusal(cause: string): PatchbayError {
  return new PatchbayError("BAD_REQUEST", `The CSV cannot be read: ${cause}.`);
}
