import type { Formatter, IntlClass, IntlValue } from "../worker/intl-functions.ts";
import { callHost, toText } from "./call-host.ts";

type Locales = string | string[] | undefined;

const listOf = (locales: Locales): string[] => [locales ?? []].flat();

function formatterOf(className: IntlClass, locales: Locales, options?: object): Formatter {
  return [className, listOf(locales), { ...options }];
}

function call(formatter: Formatter, method: string, values: unknown[]): unknown {
  // `list.map(formatter.format)` passes an index and the list too.
  const arity = formatter[0] === "RelativeTimeFormat" || /Range|compare/.test(method) ? 2 : 1;
  const isNow = formatter[0] === "DateTimeFormat" && values[0] === undefined;
  return callHost("intl", formatter, method, (isNow ? [Date.now()] : values.slice(0, arity)).map(encode));
}

function encode(value: unknown): IntlValue {
  if (typeof value === "bigint") return { bigint: toText(value) };
  if (typeof value === "number" || value instanceof Date || value === null) {
    return { number: Object.is(value, -0) ? "-0" : toText(Number(value)) };
  }
  return typeof value === "object" && Symbol.iterator in value
    ? [...(value as Iterable<string>)]
    : toText(value);
}

export function createIntl(): object {
  const classes = Object.entries(callHost("intlMethods")).map(([name, methods]) => [
    name,
    createClass(name as IntlClass, methods),
  ]);
  return {
    ...(Object.fromEntries(classes) as object),
    getCanonicalLocales: (locales: Locales) => callHost("canonicalLocales", listOf(locales)),
    supportedValuesOf: (key: "timeZone") => callHost("supportedValues", key),
  };
}

function createClass(className: IntlClass, methods: string[]): object {
  // A function, since the older `Intl` classes may be called without `new`.
  function IntlFormatter(locales: Locales, options?: object): object {
    const formatter = formatterOf(className, locales, options);
    const resolved = call(formatter, "resolvedOptions", []) as object;
    const instance = Object.create(IntlFormatter.prototype as object) as Record<string, unknown>;
    instance.resolvedOptions = () => ({ ...resolved });
    for (const method of methods)
      instance[method] = (...values: unknown[]) => call(formatter, method, values);
    return instance;
  }
  IntlFormatter.supportedLocalesOf = (locales: Locales) =>
    callHost("supportedLocales", className, listOf(locales));
  return IntlFormatter;
}

export function installLocaleMethods(): void {
  for (const method of ["toLocaleString", "toLocaleDateString", "toLocaleTimeString"] as const) {
    define(Date.prototype, method, function (this: Date, locales: Locales, options?: object) {
      if (Number.isNaN(this.getTime())) return "Invalid Date";
      return callHost("formatDate", this.getTime(), method, formatterOf("DateTimeFormat", locales, options));
    });
  }
  for (const prototype of [Number.prototype, BigInt.prototype]) {
    define(prototype, "toLocaleString", function (this: number | bigint, locales: Locales, options?: object) {
      return call(formatterOf("NumberFormat", locales, options), "format", [this.valueOf()]);
    });
  }
  define(
    String.prototype,
    "localeCompare",
    function (this: string, other: unknown, locales: Locales, options?: object) {
      return call(formatterOf("Collator", locales, options), "compare", [toText(this), toText(other)]);
    },
  );
  for (const method of ["toLocaleUpperCase", "toLocaleLowerCase"]) {
    define(String.prototype, method, function (this: string, locales: Locales) {
      return callHost(
        "changeCase",
        toText(this),
        method === "toLocaleUpperCase",
        listOf(locales)[0] ?? "en-US",
      );
    });
  }
}

function define(prototype: object, name: string, value: unknown): void {
  Object.defineProperty(prototype, name, { value, writable: true, configurable: true });
}
