import fc from "fast-check";
import { getCountries, getExampleNumber } from "libphonenumber-js/max";
import examples from "libphonenumber-js/mobile/examples";
import { expect, test } from "vitest";
import { readPhoneNumber } from "./read-phone-number.ts";

test.each([
  ["01.02.2024", "DE", "a date"],
  ["1/2/24", "DE", "a date"],
  ["2024-01-15", "DK", "a date"],
  ["12/31/2024 9:30", "US", "a date"],
  ["2024-01-15T09:30:00Z", "US", "a date"],
  ["12345", "DE", "not a phone number"],
  ["1042", "DE", "not a phone number"],
  ["1234567", "GB", "not a phone number"],
  ["30123456.78", "DE", "not a phone number"],
  ["0000000000", "US", "not a phone number"],
  ["+1 999 999 9999", "US", "not a phone number"],
  ["123456789", "GB", "not a phone number"],
  ["1700000000", "US", "not a phone number"],
])("%s in %s is %s", (cell, country, problem) => {
  expect(readPhoneNumber(cell, country).problem).toContain(problem);
});

test.each([
  ["01.23.45.67.88", "FR", "+33123456788"],
  ["20 12 20 24", "DK", "+4520122024"],
  ["030/901820", "DE", "+4930901820"],
  ["202.555.0142", "US", "+12025550142"],
  ["07700 900123", "GB", "+447700900123"],
  ["+48 12 345 67 89", "PL", "+48123456789"],
  ["＋44 7700 900123", undefined, "+447700900123"],
])("%s in %s is %s", (cell, country, number) => {
  expect(readPhoneNumber(cell, country)).toEqual({ number });
});

test("every country's mobile number is read, as it is written at home and abroad", () => {
  for (const country of getCountries()) {
    const example = getExampleNumber(country, examples);
    for (const cell of [example.formatNational(), example.formatInternational()])
      expect(readPhoneNumber(cell, country), `${cell} in ${country}`).toEqual({ number: example.number });
  }
});

test("no date is a number in any country", () => {
  const dates = fc.date({ min: new Date("1920-01-01"), max: new Date("2080-01-01"), noInvalidDate: true });
  const locales = fc.constantFrom("en-US", "en-GB", "de", "sv", "nl", "ja");
  fc.assert(
    fc.property(dates, locales, fc.constantFrom(...getCountries()), (date, locale, country) => {
      expect(readPhoneNumber(date.toLocaleDateString(locale), country).problem).toContain("a date");
    }),
    { seed: 15 },
  );
});
