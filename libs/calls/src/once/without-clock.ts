import { MAX_RUN_SECONDS } from "@patchbay/definitions";

/** ISO 8601 to the second, also percent-encoded, or seconds or milliseconds since the epoch. */
const INSTANT =
  /\d{4}-\d\d-\d\dT\d\d(?::|%3A)\d\d(?::|%3A)\d\d(?:\.\d+)?(?:Z|(?:[+-]|%2B)\d\d(?::|%3A)\d\d)|(?<![\w.])\d{10}(?:\d{3})?(?!\w)/g;

/** Takes out the instants that lie within the present run, which are its clock and not what it asks for. */
export function withoutClock(text: string, now = Date.now()): string {
  return text.replace(INSTANT, (instant) => {
    const time = /^\d+$/.test(instant)
      ? Number(instant.padEnd(13, "0"))
      : Date.parse(decodeURIComponent(instant));
    return time <= now && time > now - MAX_RUN_SECONDS * 1000 ? "" : instant;
  });
}
