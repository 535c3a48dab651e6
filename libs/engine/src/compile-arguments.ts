import {
  getMember,
  isBigIntegerText,
  isJsonObject,
  parseJson,
  setMember,
  type JsonObject,
  type JsonValue,
} from "@patchbay/json";
import { Ajv2020, type ErrorObject, type ValidateFunction } from "ajv/dist/2020.js";
import { boundValidation, VALIDATION_LIMIT_MS, ValidationTooSlowError } from "./bounded-validation.ts";
import validateSchema from "./generated/validate-schema.cjs";

/** Arguments with their defaults filled in, or as they came and what is wrong with them. */
export type CheckedArguments = { value: JsonObject; error?: undefined } | { value: JsonValue; error: string };

export type CheckArguments = (input: JsonValue | undefined) => CheckedArguments;

const MAX_REPORTED_ERRORS = 5;

/** Throws if `jsonSchema` is not a usable schema. */
export function compileArguments(jsonSchema: JsonObject): CheckArguments {
  // Schemas generated for other drafts mostly mean the same under 2020-12.
  const { $schema: _draft, $async: _async, ...schema } = jsonSchema;
  if (schema.type !== undefined && schema.type !== "object") throw new Error('its type must be "object"');
  if (!validateSchema(schema)) {
    const [error] = validateSchema.errors ?? [];
    throw new Error(`json_schema${error?.instancePath} ${error?.message}`);
  }
  const bounds = boundValidation(schema);
  // An instance for each schema, so that no `$id` is shared between workspaces and nothing outlives its plan.
  const validate = new Ajv2020({
    strict: false,
    logger: false,
    meta: false,
    validateSchema: false,
    validateFormats: false,
    useDefaults: true,
    allErrors: true,
    ownProperties: true,
    multipleOfPrecision: 9,
    code: { regExp: bounds.regExp },
  }).compile(schema);

  return (input) => {
    let value: JsonValue = input ?? {};
    try {
      if (typeof value === "string") value = value.trim() === "" ? {} : parseJson(value);
    } catch (error) {
      return { value, error: `the arguments are not valid JSON: ${(error as Error).message}` };
    }
    if (!isJsonObject(value)) return { value, error: "the arguments must be a JSON object" };
    const object = value;
    try {
      const errors = bounds.run(() => findErrors(validate, object));
      if (errors.length === 0) return { value };
      return { value, error: [...new Set(errors.slice(0, MAX_REPORTED_ERRORS).map(describe))].join("; ") };
    } catch (error) {
      if (!(error instanceof ValidationTooSlowError)) throw error;
      return {
        value,
        error: `the arguments could not be checked against json_schema within ${VALIDATION_LIMIT_MS} ms`,
      };
    }
  };
}

/** A big integer arrives as a string, so where a number was wanted it is checked again as one. */
function findErrors(validate: ValidateFunction, value: JsonObject): ErrorObject[] {
  if (validate(value) === true) return [];
  const copy = structuredClone(value);
  for (const error of validate.errors ?? []) {
    if (error.keyword !== "type" || !/integer|number/.test(String(error.params.type))) continue;
    const path = pathOf(error);
    const key = path.pop() ?? "";
    const parent = path.reduce<JsonValue | undefined>(getMember, copy);
    const member = getMember(parent, key);
    if (typeof member === "string" && isBigIntegerText(member))
      setMember(parent as JsonObject, key, Number(member));
  }
  return validate(copy) ? [] : (validate.errors ?? []);
}

function pathOf(error: ErrorObject): string[] {
  return error.instancePath
    .split("/")
    .slice(1)
    .map((segment) => segment.replaceAll("~1", "/").replaceAll("~0", "~"));
}

function describe(error: ErrorObject): string {
  const { missingProperty, additionalProperty, unevaluatedProperty, allowedValues } = error.params as Record<
    string,
    unknown
  >;
  const name = (...last: unknown[]): string => `argument '${[...pathOf(error), ...last].join(".")}'`;
  if (missingProperty !== undefined) return `${name(missingProperty)} is required`;
  const extra = additionalProperty ?? unevaluatedProperty;
  if (extra !== undefined) return `${name(extra)} is not allowed`;
  const problem =
    allowedValues === undefined ? error.message : `must be one of ${JSON.stringify(allowedValues)}`;
  return `${error.instancePath === "" ? "the arguments" : name()} ${problem}`;
}
