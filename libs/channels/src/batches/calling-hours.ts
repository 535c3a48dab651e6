import type { CallingHours } from "@patchbay/definitions";
import { readClock } from "@patchbay/engine";

export function isWithinHours(hours: CallingHours | null, at: Date): boolean {
  if (!hours) return true;
  const { now, date } = readClock(at, hours.timezone);
  const time = now.slice("YYYY-MM-DDT".length, "YYYY-MM-DDTHH:MM".length);
  return (
    hours.days.some((day) => date.toLowerCase().startsWith(day)) && time >= hours.start && time < hours.end
  );
}
