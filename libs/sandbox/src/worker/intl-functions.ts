const DEFAULT_LOCALE = "en-US";
const MAX_CACHED_FORMATTERS = 200;

/** The `Intl` classes that a script gets, and the methods of each. */
const INTL_METHODS = {
  Collator: ["compare"],
  DateTimeFormat: ["format", "formatToParts", "formatRange", "formatRangeToParts"],
  DisplayNames: ["of"],
  ListFormat: ["format", "formatToParts"],
  NumberFormat: ["format", "formatToParts", "formatRange", "formatRangeToParts"],
  PluralRules: ["select"],
  RelativeTimeFormat: ["format", "formatToParts"],
};

export type IntlClass = keyof typeof INTL_METHODS;
export type Formatter = [className: IntlClass, locales: string[], options: object];
/** JSON has no NaN, infinity, negative zero or big integer. */
export type IntlValue = string | string[] | { number: string } | { bigint: string };
export type DateMethod = "toLocaleString" | "toLocaleDateString" | "toLocaleTimeString";

type IntlConstructor = (new (...values: never[]) => object) & {
  supportedLocalesOf(locales: string[]): string[];
};
type Instance = Record<string, (...values: unknown[]) => unknown>;
const instances = new Map<string, Instance>();

/** QuickJS has no `Intl`. These use the host's, with defaults that reveal nothing of the server. */
export const intlFunctions = {
  intlMethods: (): Record<IntlClass, string[]> => INTL_METHODS,

  intl(formatter: Formatter, method: string, values: IntlValue[]): unknown {
    const instance = instanceOf(formatter);
    if (method !== "resolvedOptions" && !INTL_METHODS[formatter[0]].includes(method))
      throw new TypeError("not a function");
    return instance[method]?.(...values.map(decode));
  },

  formatDate(time: number, method: DateMethod, [, locales, options]: Formatter): string {
    const date = new Date(time);
    const settings = [[...locales, DEFAULT_LOCALE], { timeZone: "UTC", ...options }] as const;
    if (method === "toLocaleDateString") return date.toLocaleDateString(...settings);
    return method === "toLocaleTimeString"
      ? date.toLocaleTimeString(...settings)
      : date.toLocaleString(...settings);
  },

  changeCase: (text: string, upper: boolean, locale: string): string =>
    upper ? text.toLocaleUpperCase(locale) : text.toLocaleLowerCase(locale),
  supportedLocales: (className: IntlClass, locales: string[]): string[] =>
    classOf(className).supportedLocalesOf(locales),
  canonicalLocales: (locales: string[]): string[] => Intl.getCanonicalLocales(locales),
  supportedValues: (key: Parameters<typeof Intl.supportedValuesOf>[0]): string[] =>
    Intl.supportedValuesOf(key),
};

function instanceOf(formatter: Formatter): Instance {
  const key = JSON.stringify(formatter);
  const cached = instances.get(key);
  if (cached) return cached;
  const [className, locales, options] = formatter;
  const instance = Reflect.construct(classOf(className), [
    [...locales, DEFAULT_LOCALE],
    { timeZone: "UTC", ...options },
  ]) as Instance;
  if (instances.size >= MAX_CACHED_FORMATTERS) instances.clear();
  if (key.length < 1000) instances.set(key, instance);
  return instance;
}

function classOf(className: IntlClass): IntlConstructor {
  if (!Object.hasOwn(INTL_METHODS, className)) throw new TypeError("not a constructor");
  return Intl[className];
}

function decode(value: IntlValue): unknown {
  if (typeof value === "string" || Array.isArray(value)) return value;
  return "number" in value ? Number(value.number) : BigInt(value.bigint);
}
