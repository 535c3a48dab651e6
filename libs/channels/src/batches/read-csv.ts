import { finished } from "node:stream/promises";
import { setImmediate as yieldToOthers } from "node:timers/promises";
import {
  CSV_DELIMITERS,
  MAX_RECIPIENTS,
  MAX_USERDATA_BYTES,
  PatchbayError,
  type CsvDelimiter,
} from "@patchbay/definitions";
import { parse as parseStream, type CsvError, type Options } from "csv-parse";
import { parse } from "csv-parse/sync";
import { countRowsIn } from "./count-rows-in.ts";

/** A recipient as written, and where. */
export interface RawRecipient {
  path: string;
  to: string;
  contact_key?: string | undefined;
  userdata?: Record<string, string> | undefined;
  /** What is wrong with the row as a whole. */
  problem?: string | undefined;
}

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
  "phone_1_value",
  "number",
];
/** Nine digits or more, since a column may be named by a date. */
const NUMBER_AS_KEY = /^(_?\d){9,}$/;
const MAX_TITLE_ROWS = 30;
const MAX_COLUMNS = 500;
const CHUNK_BYTES = 16 * 1024;
const QUOTE_REMEDY = "Remove the quote, or close it at the end of its cell.";
/** By the parser's code for them. Nothing can be read after either. */
const ENDLESS_ROWS: Record<string, string> = {
  CSV_QUOTE_NOT_CLOSED: `A quote (") in this row is never closed, so it swallows the rest of the file. ${QUOTE_REMEDY}`,
  CSV_MAX_RECORD_SIZE: `This row is over its limit of 256 KiB, or a quote (") in it swallows the rows below.`,
};

interface Row {
  record: string[];
  /** As in the file. */
  raw: string;
}

interface Header {
  delimiter: CsvDelimiter;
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
  const layout = { delimiter: header.delimiter, phoneColumn: keys.indexOf(phoneKey), width: keys.length };
  let index = -1;
  for await (const row of readRows(text, header.delimiter)) {
    const path = `row ${++index + 1}`;
    if (typeof row === "string") {
      recipients.push({ path, to: "", problem: row });
      break;
    }
    const cells = row.record.map(unwrap);
    const isHeader = index <= header.row || keys.every((key, column) => key === toKey(cells[column] ?? ""));
    if (row.record.some((cell) => /[\r\n]/.test(cell)) && countRowsIn(row.raw, layout) > (isHeader ? 0 : 1)) {
      recipients.push({
        path,
        to: "",
        problem: `A quote (") in this row swallows rows below it. ${QUOTE_REMEDY}`,
      });
      continue;
    }
    if (isHeader || cells.every((cell) => cell === "")) continue;
    if (recipients.length >= MAX_RECIPIENTS)
      throw refusal(`a batch has at most ${MAX_RECIPIENTS} recipients`);
    const filled = cells.flatMap((cell, column) =>
      cell === "" ? [] : [[keys[column] ?? "", cell] as const],
    );
    const { [phoneKey]: to = "", contact_key, "": stray, ...userdata } = Object.fromEntries(filled);
    const problem =
      stray === undefined
        ? undefined
        : `'${stray.slice(0, 40)}' is in a column that has no name. Is a '${header.delimiter}' in the row unquoted?`;
    // `.0` is a column's format, and would make another person of a known one.
    recipients.push({
      path,
      to,
      contact_key: contact_key?.replace(/^(\d+)[.,]00?$/, "$1"),
      userdata,
      problem,
    });
  }
  return recipients;
}

export function findHeader(text: string): Header {
  const candidates = CSV_DELIMITERS.flatMap((delimiter) => {
    const rows = peekAtRows(text, delimiter).map((cells) => cells.map(toKey));
    // A person's row may say "Mobile" too, beside their number.
    const row = rows.findIndex(
      (keys) =>
        keys.some((key) => PHONE_COLUMNS.includes(key)) && !keys.some((key) => NUMBER_AS_KEY.test(key)),
    );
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

/**
 * Each row, or what is wrong with one that has no end. A piece at a time, so that a large file neither holds up
 * calls nor is read past the limit.
 */
async function* readRows(text: string, delimiter: string): AsyncGenerator<Row | string> {
  const bytes = Buffer.from(text);
  // Not read from the stream, which drops the rows that it holds when it fails.
  const rows: Row[] = [];
  const parser = parseStream({
    ...LENIENT,
    delimiter,
    raw: true,
    on_record: (row) => void rows.push(row as unknown as Row),
  });
  const outcome = finished(parser.resume()).catch((error: CsvError) => error);
  for (let start = 0; start < bytes.length && !parser.errored; start += CHUNK_BYTES) {
    parser.write(await yieldToOthers(bytes.subarray(start, start + CHUNK_BYTES)));
    yield* rows.splice(0);
  }
  parser.end();
  const error = await outcome;
  yield* rows;
  if (error) yield ENDLESS_ROWS[error.code] ?? error.message.slice(0, 200);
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
  // Only a number loses its direction marks: words in some scripts need theirs.
  return (
    /^[\p{Bidi_Control}\p{Pd}\s\d+().,'="eE]*$/u.test(cell) ? cell.replace(/\p{Bidi_Control}/gu, "") : cell
  )
    .trim()
    .replace(/^="(.*)"$/, "$1")
    .replace(/^'(?=[\d+=@-])/, "");
}

function refusal(cause: string): PatchbayError {
  return new PatchbayError("BAD_REQUEST", `The CSV cannot be read: ${cause}.`);
}
