import { LRUCache } from "lru-cache";

const formats = new LRUCache<string, Intl.DateTimeFormat>({
  max: 600,
  memoMethod: (timeZone) =>
    new Intl.DateTimeFormat("en-US", {
      timeZone,
      weekday: "long",
      day: "numeric",
      month: "long",
      year: "numeric",
      hour: "numeric",
      minute: "2-digit",
      timeZoneName: "longOffset",
    }),
});

export const CLOCK_KEYS = ["now", "date", "time"];

/** The clock keys of `system_vars`. */
export function readClock(at: Date, timezone: string): { now: string; date: string; time: string } {
  const part = Object.fromEntries(
    formats
      .memo(timezone)
      .formatToParts(at)
      .map(({ type, value }) => [type, value]),
  );
  const [offset = "+00:00", sign = "+", hours = "0", minutes = "0"] =
    /([+-])(\d\d):(\d\d)/.exec(part.timeZoneName ?? "") ?? [];
  const offsetMs = Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) * 60_000;
  return {
    now: new Date(at.getTime() + offsetMs).toISOString().slice(0, 19) + offset,
    date: `${part.weekday}, ${part.day} ${part.month} ${part.year}`,
    time: `${part.hour}:${part.minute} ${part.dayPeriod}`,
  };
}
