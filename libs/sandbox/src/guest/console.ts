import type { LogLevel } from "../protocol.ts";
import { callHost, toText } from "./call-host.ts";

const writer =
  (level: LogLevel) =>
  (...values: unknown[]): void =>
    callHost("log", level, values.map(inspect).join(" "));

export const console = {
  log: writer("log"),
  info: writer("info"),
  warn: writer("warn"),
  error: writer("error"),
  debug: writer("debug"),
};

export function inspect(value: unknown): string {
  if (typeof value !== "object" || value === null || value instanceof Error || value instanceof RegExp) {
    return toText(value);
  }
  try {
    return JSON.stringify(value, (_key, member: unknown) => {
      if (member instanceof Map || member instanceof Set) return [...member];
      return member instanceof Error ? toText(member) : member;
    });
  } catch {
    return "[an object that refers to itself]";
  }
}
