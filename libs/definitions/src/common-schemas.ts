import { isJsonObject, type JsonObject, type JsonValue } from "@patchbay/json";
import { findStrings, parseTemplate, TemplateError } from "@patchbay/templating";
import { z } from "zod";
import { isFull } from "./patchbay-error.ts";

// JSON passes through untouched: it was parsed on arrival, and a copy would cost time and lose `__proto__` keys.
export const jsonValueSchema = z.unknown().refine((value) => value !== undefined, "Required.") as z.ZodType<
  JsonValue,
  JsonValue
>;
export const jsonObjectSchema = z
  .unknown()
  .refine(isJsonObject, { message: "Expected an object.", abort: true })
  .meta({ type: "object" }) as z.ZodType<JsonObject, JsonObject>;

/** Text for a database column of its own, which cannot hold what JSON would escape. */
export const plainTextSchema = z
  .string()
  .refine((text) => !text.includes("\0") && text.isWellFormed(), "Must not contain NUL or a lone surrogate.");

export const idSchema = plainTextSchema.min(1).max(256);

export const identifierSchema = z
  .string()
  .regex(
    /^[A-Za-z_][A-Za-z0-9_]{0,63}$/,
    "Use up to 64 letters, digits and underscores, and do not start with a digit.",
  );

export const phoneNumberSchema = z
  .string()
  .regex(
    /^\+[1-9]\d{1,14}$/,
    "Write the number out with + and its country code (E.164), such as +15555550123.",
  );

export const timezoneSchema = z.string().refine(isTimezone, "Use an IANA time zone, such as Europe/Oslo.");

function isTimezone(timeZone: string): boolean {
  try {
    new Intl.DateTimeFormat("en", { timeZone });
    return true;
  } catch {
    return false;
  }
}

function checkTemplates(value: unknown, context: z.RefinementCtx): void {
  for (const { text, path } of findStrings(value)) {
    if (isFull(context)) return;
    try {
      parseTemplate(text);
    } catch (error) {
      if (!(error instanceof TemplateError)) throw error;
      // Aborts, because the refinements around this one parse the template again.
      context.addIssue({ code: "custom", path, message: error.message, continue: false });
    }
  }
}

export const templateSchema = z.string().superRefine(checkTemplates);
export const templateValueSchema = jsonValueSchema.superRefine(checkTemplates);

export function secondsSchema(initial: number, maximum: number): z.ZodDefault<z.ZodNumber> {
  const message = `Give this in seconds, above 0 and at most ${maximum}.`;
  return z.number(message).positive(message).max(maximum, message).default(initial);
}

export const pageInputSchema = z.strictObject({
  limit: z.int().min(1).max(200).default(50).describe("How many items to return."),
  cursor: idSchema.optional().describe("The `next_cursor` of the page before."),
});
export type PageInput = z.output<typeof pageInputSchema>;

export interface Page<Item> {
  items: Item[];
  next_cursor: string | null;
}

export function pageSchema<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; next_cursor: z.ZodNullable<z.ZodString> }> {
  return z.object({ items: z.array(item), next_cursor: z.string().nullable() });
}

/** Makes a page from up to `limit + 1` rows: the extra one only shows that there is more. */
export function toPage<Item>(rows: Item[], limit: number, cursorOf: (item: Item) => string): Page<Item> {
  const items = rows.slice(0, limit);
  const last = items.at(-1);
  return { items, next_cursor: rows.length > limit && last !== undefined ? cursorOf(last) : null };
}

const SECRET_TOKEN = /^\{\{\s*secrets\.(\w+)\s*\}\}$/;

export const secretTokenSchema = z
  .string()
  .regex(SECRET_TOKEN, "Store the key as a secret and name it here, as in {{secrets.MODEL_KEY}}.");

/** The name in a string that `secretTokenSchema` accepts. */
export function secretNameIn(token: string): string {
  return SECRET_TOKEN.exec(token)?.[1] ?? "";
}

/** What a write that can both add and change expects to find. */
export const writeModeSchema = z.enum(["add_or_change", "add", "change"]);
