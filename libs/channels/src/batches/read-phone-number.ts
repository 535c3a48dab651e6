import { parsePhoneNumberFromString, type CountryCode, type PhoneNumber } from "libphonenumber-js/max";

/** Direction marks and the like, which come along when a number is copied from a phone or an address book. */
const INVISIBLE = /\p{Cf}/gu;
const ROUNDED = /^[+-]?\d+([.,]\d+)?e\+?\d+$/i;
/** A number's format, which would otherwise be dialled as one more digit. */
const ZERO_DECIMALS = /^(\+?\d+)[.,]00?$/;
const AMOUNT = /^-?\d+[.,]\d\d?$/;

const [DAY, MONTH, YEAR] = [String.raw`(0?[1-9]|[12]\d|3[01])`, "(0?[1-9]|1[0-2])", String.raw`(19|20)\d\d`];
const DATE_ORDERS = [
  [YEAR, MONTH, DAY],
  [DAY, MONTH, `(${YEAR}|\\d\\d)`],
  [MONTH, DAY, `(${YEAR}|\\d\\d)`],
];
const DATE = new RegExp(`^(${DATE_ORDERS.map((order) => order.join("[-./]")).join("|")})($|[ T]\\d\\d?:)`);
/** What people type into a field that must not be empty. */
const FILLER = /^((\d)\2+|0?123456789?0?)$/;
const LONG_NUMBER_DIGITS = 9;

/** A cell's number in E.164, or what is wrong with it. */
export function readPhoneNumber(
  cell: string,
  country: CountryCode | undefined,
): { number: string; problem?: undefined } | { problem: string } {
  const written = cell.normalize("NFKC").replace(INVISIBLE, "").trim();
  const refuse = (why: string): { problem: string } => ({ problem: `'${written.slice(0, 40)}' ${why}` });
  if (written === "") return { problem: "The phone number is missing." };
  if (ROUNDED.test(written))
    return refuse(
      "is a phone number that a spreadsheet has rounded. Format the column as text and enter the number again.",
    );
  if (DATE.test(written)) return refuse("is a date, not a phone number.");

  const digits = written.replace(ZERO_DECIMALS, "$1");
  const hasCountryCode = digits.includes("+");
  if (country === undefined && !hasCountryCode) return refuse("has no country code. Set default_country.");
  const parsed = parsePhoneNumberFromString(digits, { defaultCountry: country, extract: false });
  return parsed && !AMOUNT.test(digits) && mayBeInUse(parsed, hasCountryCode)
    ? { number: parsed.number }
    : refuse("is not a phone number.");
}

/**
 * Many countries allow numbers as short as an id or a postcode, so a short one must be in a range that is in use.
 * A long one, or one that is written with its country code, may be in a range that is newer than the library's tables.
 */
function mayBeInUse(parsed: PhoneNumber, hasCountryCode: boolean): boolean {
  const { nationalNumber, countryCallingCode, ext } = parsed;
  if (!parsed.isPossible() || ext) return false;
  if (FILLER.test(nationalNumber)) return parsed.isValid();
  const lacksAreaCode = countryCallingCode === "1" && /^[01]/.test(nationalNumber);
  return (
    hasCountryCode || (nationalNumber.length >= LONG_NUMBER_DIGITS && !lacksAreaCode) || parsed.isValid()
  );
}
