import { DEFAULT_LIMITS, type LimitSettings } from "@patchbay/api";
import { MASTER_KEY_BYTES } from "@patchbay/catalog";
import { createNetworkGuard } from "@patchbay/network-guard";
import type { DatabaseLocation } from "@patchbay/persistence";
import { z } from "zod";
import { locateDatabase } from "./locate-database.ts";

export interface Settings {
  host: string;
  /** 0 lets the system pick one. */
  port: number;
  /** By default, made from the host and the port. */
  publicUrl?: string;
  database: DatabaseLocation;
  /** By default, generated and kept beside the embedded database. */
  masterKey?: Uint8Array;
  bootstrapKey?: string;
  egressAllow?: string;
  limits?: LimitSettings;
  telemetry?: { endpoint: string; serviceName: string };
  logLevel: z.output<typeof logLevelSchema>;
}

export class SettingsError extends Error {
  override name = "SettingsError";
}

const logLevelSchema = z.enum(
  ["debug", "info", "warn", "error", "silent"],
  "must be debug, info, warn, error or silent",
);

export const masterKeySchema = z
  .string()
  .trim()
  .transform((text) => Buffer.from(text, "base64"))
  .refine(
    (key) => key.length === MASTER_KEY_BYTES,
    `must be ${MASTER_KEY_BYTES} bytes in base64, as 'openssl rand -base64 ${MASTER_KEY_BYTES}' prints`,
  );

const countSchema = z
  .string()
  .regex(/^[1-9]\d*$/, "must be a whole number above 0")
  .transform(Number);

const environmentSchema = z
  .object({
    PATCHBAY_HOST: z.string().default("127.0.0.1"),
    PATCHBAY_PORT: z
      .string()
      .refine((text) => /^\d+$/.test(text) && Number(text) <= 65_535, "must be a number from 0 to 65535")
      .transform(Number)
      .default(4400),
    PATCHBAY_PUBLIC_URL: z.url({ protocol: /^https?$/, error: "must be an http or https URL" }).optional(),
    PATCHBAY_DATA_DIR: z.string().optional(),
    PATCHBAY_DATABASE_URL: z
      .string()
      .regex(/^postgres(ql)?:\/\//, "must be a postgres:// URL")
      .optional(),
    PATCHBAY_MASTER_KEY: masterKeySchema.optional(),
    PATCHBAY_BOOTSTRAP_KEY: z
      .string()
      .regex(/^[!-~]{32,}$/, "must be 32 or more ASCII characters, with no spaces")
      .optional(),
    PATCHBAY_EGRESS_ALLOW: z.string().optional(),
    PATCHBAY_RATE_LIMIT: countSchema.default(DEFAULT_LIMITS.requestsPerSecond),
    PATCHBAY_CONCURRENCY_LIMIT: countSchema.default(DEFAULT_LIMITS.requestsAtOnce),
    OTEL_EXPORTER_OTLP_ENDPOINT: z
      .url({ protocol: /^https?$/, error: "must be an http or https URL" })
      .optional(),
    OTEL_SERVICE_NAME: z.string().default("patchbay"),
    PATCHBAY_LOG_LEVEL: logLevelSchema.default("info"),
  })
  .refine((variables) => !variables.PATCHBAY_DATABASE_URL || variables.PATCHBAY_MASTER_KEY, {
    path: ["PATCHBAY_MASTER_KEY"],
    message: `is required with PATCHBAY_DATABASE_URL; make one with 'openssl rand -base64 ${MASTER_KEY_BYTES}'`,
  });

/** An empty variable counts as not set. An error names each wrong variable, but never its value. */
export function readSettings(environment: Record<string, string | undefined>): Settings {
  const given = Object.entries(environment).filter(([, value]) => value);
  const { data, error } = environmentSchema.safeParse(Object.fromEntries(given));
  if (error)
    throw new SettingsError(error.issues.map(({ path, message }) => `${path.join()} ${message}.`).join("\n"));
  checkEgressAllow(data.PATCHBAY_EGRESS_ALLOW);
  return {
    host: data.PATCHBAY_HOST,
    port: data.PATCHBAY_PORT,
    publicUrl: data.PATCHBAY_PUBLIC_URL?.replace(/\/+$/, ""),
    database: locateDatabase(data),
    masterKey: data.PATCHBAY_MASTER_KEY,
    bootstrapKey: data.PATCHBAY_BOOTSTRAP_KEY,
    egressAllow: data.PATCHBAY_EGRESS_ALLOW,
    limits: { requestsPerSecond: data.PATCHBAY_RATE_LIMIT, requestsAtOnce: data.PATCHBAY_CONCURRENCY_LIMIT },
    ...(data.OTEL_EXPORTER_OTLP_ENDPOINT && {
      telemetry: { endpoint: data.OTEL_EXPORTER_OTLP_ENDPOINT, serviceName: data.OTEL_SERVICE_NAME },
    }),
    logLevel: data.PATCHBAY_LOG_LEVEL,
  };
}

/** The guard knows the syntax. Asking it now spares the operator the wait for the database. */
function checkEgressAllow(allow: string | undefined): void {
  try {
    void createNetworkGuard({ allow }).close();
  } catch (error) {
    throw new SettingsError((error as Error).message);
  }
}
