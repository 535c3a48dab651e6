import { setImmediate as yieldToOthers } from "node:timers/promises";
import type { CsvDelimiter, Recipient } from "@patchbay/definitions";
import { getMember, toText } from "@patchbay/json";
import { listRecipients, type BatchReference } from "@patchbay/persistence";
import { stringify } from "csv-stringify/sync";
import type { ChannelsContext } from "../channels-context.ts";
import { getBatch } from "./batches.ts";

const COLUMNS = ["to", "contact_key", "status", "attempts", "call_id", "summary"] as const;
const ROWS_PER_QUERY = 1000;

/** Each recipient's outcome beside the userdata that they were given. */
export async function getResultsCsv(
  context: ChannelsContext,
  reference: BatchReference,
  chosenDelimiter?: CsvDelimiter,
): Promise<string> {
  const batch = await getBatch(context, reference);
  const delimiter = chosenDelimiter ?? batch.delimiter;
  const pages: Recipient[][] = [];
  for (let cursor: string | null | undefined; cursor !== null;) {
    const page = await listRecipients(context.database, batch, { limit: ROWS_PER_QUERY, cursor });
    pages.push(page.items);
    cursor = page.next_cursor;
  }
  const keys = [...new Set(pages.flat().flatMap(({ userdata }) => Object.keys(userdata)))];
  const titles = keys.map((key) => ((COLUMNS as readonly string[]).includes(key) ? `userdata.${key}` : key));
  // The byte order mark has Excel read it as UTF-8.
  let csv = `\uFEFF${toCsv([[...COLUMNS, ...titles]], delimiter)}`;
  for (const page of pages) {
    csv += toCsv(
      page.map((recipient) => [
        ...COLUMNS.map((column) => toText(recipient[column])),
        ...keys.map((key) => toText(getMember(recipient.userdata, key))),
      ]),
      delimiter,
    );
    await yieldToOthers();
  }
  return csv;
}

/** An apostrophe keeps a spreadsheet from running a cell as a formula, dropping its zeros or rounding it. */
function toCsv(rows: string[][], delimiter: CsvDelimiter): string {
  const kept = rows.map((cells) => cells.map((cell) => (/^(0\d+|\d{12,})$/.test(cell) ? `'${cell}` : cell)));
  return stringify(kept, {
    delimiter,
    escape_formulas: true,
    record_delimiter: "windows",
    quoted_match: /[\r\n,;\t]/,
  });
}
