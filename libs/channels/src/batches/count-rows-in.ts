export interface ListLayout {
  delimiter: string;
  phoneColumn: number;
  /** How many columns the header has. */
  width: number;
}

const LOOKS_LIKE_A_NUMBER = /^[^\p{L}\d]*(?:\d[^\p{L}\d]*){7,17}$/u;
const ENDS_A_NOTE = /^[^"]*"$/;

/**
 * How many lines of a record would be recipients on their own. Two stray quotes can make valid CSV of all that lies
 * between them, so only its content tells such a cell from an address or a note of several lines.
 */
export function countRowsIn(record: string, { delimiter, phoneColumn, width }: ListLayout): number {
  const quotedCell = new RegExp(`(?<=^|[${delimiter}])"(?:[^"]|"")*"(?=$|[${delimiter}])`, "g");
  return record.split(/[\r\n]+/).filter((line) => {
    const cells = line.replace(quotedCell, (cell) => cell.replaceAll(delimiter, " ")).split(delimiter);
    const phone = cells[phoneColumn] ?? "";
    return cells.length >= Math.min(width, 2) && LOOKS_LIKE_A_NUMBER.test(phone) && !ENDS_A_NOTE.test(phone);
  }).length;
}
