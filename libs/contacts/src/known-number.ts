import { phoneNumberSchema } from "@patchbay/definitions";
import { parsePhoneNumberFromString, type PhoneNumber } from "libphonenumber-js/max";

/** How carriers spell ANONYMOUS, RESTRICTED, UNAVAILABLE, UNKNOWN and BLOCKED on a keypad. */
const WITHHELD = new Set(["266696687", "7378742833", "86282452253", "8656696", "2562533"]);
/** Such as 0000000000 or 1234567890, which a trunk sends where it has no number. */
const FILLER = /^\d{0,3}(\d)\1{7,}$|^[01]?1234567890?$/;
/** With the trunk prefix in +44 (0)20. */
const PUNCTUATION = /(?<=\d ?)\(0\)|[\s().\p{Pd}\p{Cf}]/gu;
/** Fewer are an extension. */
const MIN_DIGITS = 7;
/** Fewer could as well be a national number, of a country that nothing names. */
const MIN_DIGITS_OF_ANY_COUNTRY = 11;

/**
 * A caller ID in E.164. A national form is read in the country of `ownNumber`, the other end of the call. There is
 * nothing for a withheld number, whose callers would otherwise share one record.
 */
export function knownNumber(
  callerId: string | null | undefined,
  ownNumber?: string | null,
): string | undefined {
  const written = (callerId ?? "").replace(/^(?:sips?|tel):([^@;]*).*/is, "$1").replace(PUNCTUATION, "");
  const digits = written.replace(/\D/g, "");
  if (!/^\+?\d+$/.test(written) || WITHHELD.has(digits)) return undefined;
  if (digits.length < MIN_DIGITS || FILLER.test(digits)) return undefined;
  if (phoneNumberSchema.safeParse(written).success) return withoutTrunkPrefix(written);

  // No country code starts with 0, so a plus that is left was put before a national form.
  const readings = readWithoutPlus(digits, knownNumber(ownNumber));
  // A range may be newer than the library's list of them.
  const number = readings.find((one) => one?.isValid()) ?? readings.find((one) => one?.isPossible());
  return number?.number;
}

/** As in +44 020. A number that the library does not know stays as it is. */
function withoutTrunkPrefix(written: string): string {
  const number = parsePhoneNumberFromString(written);
  return number?.isPossible() ? number.number : written;
}

/** The likelier first. A trunk may send the national form, or the international one without its plus. */
function readWithoutPlus(digits: string, ownNumber: string | undefined): (PhoneNumber | undefined)[] {
  const international = parsePhoneNumberFromString(`+${digits.replace(/^00/, "")}`);
  const own = parsePhoneNumberFromString(ownNumber ?? "");
  if (!own) return digits.length < MIN_DIGITS_OF_ANY_COUNTRY ? [] : [international];
  const national = parsePhoneNumberFromString(digits, {
    defaultCountry: own.country,
    defaultCallingCode: own.countryCallingCode,
  });
  const isAsDialledAtHome = national?.formatNational().replace(/\D/g, "") === digits;
  return isAsDialledAtHome ? [national, international] : [international, national];
}
