import { parseBounded } from "@patchbay/definitions";
import { TRPCError } from "@trpc/server";
import type { z } from "zod";

/** Every procedure's input goes through here, so that a large one with many faults costs little to refuse. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = parseBounded(schema, input);
  if (!result.success) throw new TRPCError({ code: "BAD_REQUEST", cause: result.error });
  return result.data;
}
