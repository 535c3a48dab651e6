import { phoneNumberSchema } from "@patchbay/definitions";

/** How carriers spell ANONYMOUS, RESTRICTED, UNAVAILABLE, UNKNOWN and BLOCKED on a keypad. */
const WITHHELD = new Set(["+266696687", "+7378742833", "+86282452253", "+8656696", "+2562533"]);

/** Nothing for a withheld number, whose callers would otherwise share one record. */
export function knownNumber(callerId: string | null | undefined): string | undefined {
  const number = phoneNumberSchema.safeParse(callerId).data;
  return number === undefined || WITHHELD.has(number) ? undefined : number;
}
