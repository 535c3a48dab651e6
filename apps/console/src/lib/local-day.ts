/** The reader's day, as `YYYY-MM-DD`, at `laterMs` after an instant. Empty if there is no such instant. */
export function dayOf(instant: string | undefined, laterMs = 0): string {
  const at = new Date(Date.parse(instant ?? "") + laterMs);
  if (Number.isNaN(+at)) return "";
  const padded = (part: number, width = 2): string => String(part).padStart(width, "0");
  return `${padded(at.getFullYear(), 4)}-${padded(at.getMonth() + 1)}-${padded(at.getDate())}`;
}

/** The instant at which the reader's day begins, or one that is `laterDays` after it. Empty if there is no such day. */
export function startOfDay(day: string, laterDays = 0): string {
  const at = new Date(`${day}T12:00`);
  at.setDate(at.getDate() + laterDays);
  return Number.isNaN(at.setHours(0, 0, 0, 0)) ? "" : at.toISOString();
}
