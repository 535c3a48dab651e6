import { expect, test } from "vitest";
import { withoutClock } from "./without-clock.ts";

const now = Date.parse("2027-01-04T12:00:05.500Z");

test.each([
  "2027-01-04T12:00:05.123Z",
  "2027-01-04T17:30:04+05:30",
  "2027-01-04T17%3A30%3A04%2B05%3A30",
  "1799064005",
  "1799064005400",
])("%s is the clock", (instant) => expect(withoutClock(`at=${instant}&a=1`, now)).toBe("at=&a=1"));

test.each(["2027-01-04T12:30:00Z", "2027-01-04T11:00:00Z", "2027-01-04", "5555550123", "A1799064005"])(
  "%s is a value",
  (value) => {
    expect(withoutClock(value, now)).toBe(value);
  },
);
