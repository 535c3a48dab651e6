import { isJsonObject } from "@patchbay/json";
import { z } from "zod";
import { isFull } from "./patchbay-error.ts";

type Parsing<Value> = z.core.ParsePayload<Value>;

const boundedCopies = new WeakMap<z.core.$ZodType, z.ZodType>();

/**
 * `schema.safeParse` for what a stranger sent. Zod makes an issue of every bad item, which takes seconds and
 * hundreds of megabytes for a million. Here each array and record gives up once it has `MAX_ISSUES`.
 */
export function parseBounded<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
): z.ZodSafeParseResult<z.output<Schema>> {
  return (bound(schema) as Schema).safeParse(value);
}

function bound(schema: z.core.$ZodType): z.ZodType {
  let copy = boundedCopies.get(schema);
  if (!copy) boundedCopies.set(schema, (copy = copyWithBounds(schema as z.ZodType)));
  return copy;
}

function copyWithBounds(schema: z.ZodType): z.ZodType {
  if (schema instanceof z.ZodArray) return boundArray(schema);
  // A record with a fixed set of keys is as bounded as an object.
  if (schema instanceof z.ZodRecord && schema.keyType instanceof z.ZodString) return boundRecord(schema);
  if (schema instanceof z.ZodLazy)
    return withChecks(
      z.lazy(() => bound(schema.unwrap())),
      schema,
    );
  const changes: Record<string, unknown> = {};
  for (const [name, part] of Object.entries(schema.def)) {
    if (part instanceof z.ZodType) changes[name] = bound(part);
  }
  if (schema instanceof z.ZodUnion) changes.options = schema.options.map(bound);
  if (schema instanceof z.ZodObject) {
    const fields = Object.entries<z.ZodType>(schema.shape);
    changes.shape = Object.fromEntries(fields.map(([name, field]) => [name, bound(field)]));
  }
  return Object.keys(changes).length > 0 ? copyWith(schema, changes) : schema;
}

function boundArray(schema: z.ZodArray): z.ZodType {
  const element = bound(schema.element);
  const parseItems = z.check((parsing: Parsing<unknown>) => {
    const given = parsing.value;
    if (!Array.isArray(given)) return report(schema.safeParse(given).error, [], parsing);
    const items: unknown[] = (parsing.value = given.slice());
    for (let index = 0; index < items.length && !isFull(parsing); index++)
      items[index] = parseMember(element, items[index], index, parsing);
  });
  const parsed = withChecks(z.unknown().check(parseItems), schema);
  // An array that is too long is refused before any of its items is read.
  const limit = schema.def.checks?.find((check) => check instanceof z.core.$ZodCheckMaxLength);
  return limit
    ? z
        .unknown()
        .check(limit as z.core.$ZodCheck<unknown>)
        .pipe(parsed)
    : parsed;
}

function boundRecord(schema: z.ZodRecord): z.ZodType {
  const [keyType, valueType] = [bound(schema.keyType), bound(schema.valueType)];
  const parseMembers = z.check((parsing: Parsing<unknown>) => {
    const given = parsing.value;
    if (!isJsonObject(given)) return report(schema.safeParse(given).error, [], parsing);
    const members: Record<string, unknown> = (parsing.value = {});
    for (const key of Object.keys(given)) {
      if (isFull(parsing)) return;
      if (key === "__proto__") continue;
      const parsedKey = parseMember(keyType, key, key, parsing) as string | undefined;
      if (parsedKey !== undefined) members[parsedKey] = parseMember(valueType, given[key], key, parsing);
    }
  });
  return withChecks(z.unknown().check(parseMembers), schema);
}

function parseMember(schema: z.ZodType, value: unknown, key: PropertyKey, parent: Parsing<unknown>): unknown {
  const result = schema.safeParse(value);
  if (!result.success) report(result.error, [key], parent);
  return result.data;
}

function report(error: z.ZodError | undefined, path: PropertyKey[], parent: Parsing<unknown>): void {
  for (const issue of error?.issues ?? []) {
    if (isFull(parent)) return;
    // No later check may read a value that is only partly parsed.
    parent.issues.push({ ...issue, path: [...path, ...issue.path], continue: false } as z.core.$ZodRawIssue);
  }
}

function withChecks(copy: z.ZodType, { def: { checks = [] } }: z.ZodType): z.ZodType {
  return copy.check(...(checks as z.core.$ZodCheck<unknown>[]));
}

/** Keeps getters as they are: a default's makes a fresh value for each parse. */
function copyWith(schema: z.ZodType, changes: object): z.ZodType {
  const { getOwnPropertyDescriptors: describe } = Object;
  return schema.clone(
    Object.defineProperties({}, { ...describe(schema.def), ...describe(changes) }) as z.ZodType["def"],
  );
}
