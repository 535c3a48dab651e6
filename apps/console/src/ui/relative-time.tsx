import { useEffect, useState, type ReactNode } from "react";
import { formatDateTime } from "../lib/format.ts";

const MINUTE = 60_000;
const UNITS = [
  ["year", 525_600 * MINUTE],
  ["month", 43_200 * MINUTE],
  ["day", 1440 * MINUTE],
  ["hour", 60 * MINUTE],
  ["minute", MINUTE],
] as const;
const relative = new Intl.RelativeTimeFormat("en", { style: "narrow" });

export function RelativeTime({ at }: { at: string }): ReactNode {
  const [, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTick((tick) => tick + 1), MINUTE / 2);
    return () => clearInterval(timer);
  }, []);
  const offset = Date.parse(at) - Date.now();
  const unit = UNITS.find(([, ms]) => Math.abs(offset) >= ms);
  return (
    <time dateTime={at} title={formatDateTime(at)} className="whitespace-nowrap text-muted">
      {unit ? relative.format(Math.round(offset / unit[1]), unit[0]) : "just now"}
    </time>
  );
}
