import { MAX_ISSUES } from "@patchbay/definitions";
import { countValues, isJsonObject, parseJson, type JsonObject, type JsonValue } from "@patchbay/json";
import { Ajv2020, type ErrorObject, type Options, type ValidateFunction } from "ajv/dist/2020.js";
import { needsReading, readAsMeant, restoreBigIntegers } from "./arguments/read-as-meant.ts";
import { Subschemas } from "./arguments/subschemas.ts";
import { boundValidation, VALIDATION_LIMIT_MS, ValidationTooSlowError } from "./bounded-validation.ts";
import validateSchema from "./generated/validate-schema.cjs";

/** Arguments with their defaults filled in, or as they came and what is wrong with them. */
export type CheckedArguments = { value: JsonObject; error?: undefined } | { value: JsonValue; error: string };

export type CheckArguments = (input: JsonValue | undefined) => CheckedArguments;

const MAX_REPORTED_ERRORS = 5;

const AJV_OPTIONS: Options = {
  strict: false,
  logger: false,
  meta: false,
  validateSchema: false,
  validateFormats: false,
  ownProperties: true,
  multipleOfPrecision: 9,
};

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
  // Instances for each schema, so that no `$id` is shared between workspaces and nothing outlives its plan.
  const createAjv = (options: Options): Ajv2020 =>
    new Ajv2020({ ...AJV_OPTIONS, code: { regExp: bounds.regExp }, ...options });
  const findAllErrors = createAjv({ useDefaults: true, allErrors: true }).compile(schema);
  // Few tools ever need these two.
  let findFirstError: ValidateFunction | undefined;
  let subschemas: Subschemas | undefined;

  function check(given: JsonObject): CheckedArguments {
    // Ajv reports every error or the first, so only arguments that are too few for many errors get them all.
    const validate =
      countValues(given, { limit: MAX_ISSUES }) <= MAX_ISSUES
        ? findAllErrors
        : (findFirstError ??= createAjv({ useDefaults: true }).compile(schema));
    const parts = needsReading(given) && (subschemas ??= new Subschemas(schema, createAjv({})));
    return bounds.run(() => {
      const meant = parts ? readAsMeant(given, [schema], parts) : given;
      if (validate(meant)) return { value: restoreBigIntegers(meant as JsonValue, given) as JsonObject };
      const problems = (validate.errors ?? []).slice(0, MAX_REPORTED_ERRORS).map(describe);
      return { value: given, error: [...new Set(problems)].join("; ") };
    });
  }

  return (input) => {
    let value: JsonValue = input ?? {};
    try {
      if (typeof value === "string") value = value.trim() === "" ? {} : parseJson(value);
    } catch (error) {
      return { value, error: `the arguments are not valid JSON: ${(error as Error).message}` };
    }
    if (!isJsonObject(value)) return { value, error: "the arguments must be a JSON object" };
    try {
      return check(value);
    } catch (error) {
      // Ajv nests the checks that stop at the first error, which thousands of properties make too deep to compile.
      if (!(error instanceof ValidationTooSlowError || error instanceof RangeError)) throw error;
      return {
        value,
        error: `the arguments could not be checked against json_schema within ${VALIDATION_LIMIT_MS} ms`,
      };
    }
  };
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
