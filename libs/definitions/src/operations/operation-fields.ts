import { z } from "zod";
import { jsonValueSchema } from "../common-schemas.ts";
import { isReservedKey, reservedKeyMessage } from "../userdata.ts";

export const storeSchema = z
  .enum(["tooldata", "userdata"])
  .describe("`tooldata` lasts for this run; `userdata` for the call, and then goes to the contact.");
export type Store = z.output<typeof storeSchema>;

export const storeKeySchema = z
  .string()
  .min(1)
  .max(256)
  .refine((key) => !key.includes("{{"), "A key is a plain name: tokens do not resolve in it.");

export function refuseReservedKey(store: Store, key: string, context: z.RefinementCtx): void {
  if (store === "userdata" && isReservedKey(key)) {
    context.addIssue({ code: "custom", path: ["key"], message: reservedKeyMessage(key) });
  }
}

/** The key that a field is published under. */
export function publishedKey(field: { path: string; key?: string | undefined }): string {
  return field.key ?? field.path.slice(field.path.lastIndexOf(".") + 1);
}

export const publishFieldSchema = z
  .strictObject({
    path: z
      .string()
      .min(1)
      .describe("A dotted path into the result. For `http`, also `$status` or `$headers.<name>`."),
    key: storeKeySchema.optional().describe("The key to write. Defaults to the last segment of `path`."),
    store: storeSchema,
    default: jsonValueSchema
      .optional()
      .describe(
        "Published when the path is missing, which otherwise fails the operation. It never replaces a value in the contact record.",
      ),
    sensitive: z
      .boolean()
      .optional()
      .describe("Masks the value like a secret for the rest of the run. Only into `tooldata`."),
  })
  .superRefine((field, context) => {
    refuseReservedKey(field.store, publishedKey(field), context);
    if (field.sensitive && field.store !== "tooldata") {
      context.addIssue({
        code: "custom",
        path: ["sensitive"],
        message: "A sensitive value can only go into tooldata.",
      });
    }
  })
  .meta({ id: "PublishField" });
export type PublishField = z.output<typeof publishFieldSchema>;

export const commonFields = {
  on_error: z
    .enum(["abort", "continue"])
    .default("abort")
    .describe("Whether a failure here fails the run or lets it go on."),
};

/** The fields of the operations that have a result. */
export const resultFields = {
  ...commonFields,
  publish_fields: z
    .array(publishFieldSchema)
    .default([])
    .describe("Values to copy from the result: all of them or, on a failure, none."),
  silent: z.boolean().default(false).describe("Keeps the result from the model. It is still published."),
  background_execution: z
    .boolean()
    .default(false)
    .describe("Starts the operation and goes on without waiting for it."),
};
