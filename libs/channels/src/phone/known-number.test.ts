import { expect, test } from "vitest";
import { knownNumber } from "./known-number.ts";

const [US, GB, DE] = ["+14155550100", "+442079460000", "+493012345678"];

test.each([
  ["+14155550123", undefined, "+14155550123"],
  ["14155550123", undefined, "+14155550123"],
  ["+1 (415) 555-0123", undefined, "+14155550123"],
  ["4155550123", US, "+14155550123"],
  ["(415) 555-0123", "14155550100", "+14155550123"],
  ["5555550123", "+15555550100", "+15555550123"],
  ["15555550123", "+15555550100", "+15555550123"],
  ["011442079460011", US, "+442079460011"],
  ["442079460011", US, "+442079460011"],
  ["020 7946 0011", GB, "+442079460011"],
  ["2079460011", GB, "+442079460011"],
  ["+02079460011", GB, "+442079460011"],
  ["07700900123", GB, "+447700900123"],
  ["+44 (0)20 7946 0011", US, "+442079460011"],
  ["0014155550123", GB, "+14155550123"],
  ["00442079460011", undefined, "+442079460011"],
  ["33612345678", DE, "+33612345678"],
  ["4915112345678", DE, "+4915112345678"],
  ["015112345678", DE, "+4915112345678"],
  ["sip:+14155550123@pbx.example;user=phone", undefined, "+14155550123"],
  ["tel:020-7946-0011", GB, "+442079460011"],
  ["\u202A+14155550123\u202C", undefined, "+14155550123"],
])("%j, calling %s, is %s", (callerId, called, number) => {
  expect(knownNumber(callerId, called)).toBe(number);
});

test.each([
  null,
  "",
  "anonymous",
  "Restricted",
  "sip:anonymous@anonymous.invalid",
  "+266696687",
  "266696687",
  "7378742833",
  "0000000000",
  "+0000000000",
  "19999999999",
  "1001",
  "client:4155550123",
])("%j is nobody's number", (callerId) => {
  for (const called of [US, DE, undefined]) expect(knownNumber(callerId, called), called).toBeUndefined();
});

test("a national form is not guessed at without a country", () => {
  for (const callerId of ["02079460011", "4722334455"]) expect(knownNumber(callerId)).toBeUndefined();
});
