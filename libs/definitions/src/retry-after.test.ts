import { expect, onTestFinished, test, vi } from "vitest";
import { retryAfterMs } from "./retry-after.ts";

test.each([
  ["2", 2000],
  ["0.5", 500],
  ["Mon, 04 Jan 2027 12:00:30 GMT", 30_000],
  ["Mon, 04 Jan 2027 11:00:00 GMT", 0],
  ["soon", undefined],
  ["", undefined],
  [null, undefined],
])("Retry-After: %j asks for %j ms", (header, ms) => {
  vi.setSystemTime("2027-01-04T12:00:00Z");
  onTestFinished(() => void vi.useRealTimers());
  expect(retryAfterMs(header)).toBe(ms);
});
