import { z } from "zod";
import { jsonValueSchema, secretTokenSchema } from "./common-schemas.ts";

export const platformsSchema = z.strictObject({
  vars: z
    .record(z.string(), z.string())
    .optional()
    .describe("Values for `{{vars.name}}` in the calls that any platform starts, since those bring none."),
  vapi: z
    .strictObject({
      assistant_id: z
        .string()
        .min(1)
        .max(256)
        .describe("The Vapi assistant that answers an `assistant-request`."),
    })
    .optional(),
  retell: z
    .strictObject({
      api_key: secretTokenSchema.describe(
        "A `{{secrets.NAME}}` token for the Retell key that signs its requests.",
      ),
    })
    .optional(),
  elevenlabs: z
    .strictObject({
      webhook_secret: secretTokenSchema
        .optional()
        .describe("A `{{secrets.NAME}}` token for the secret of the post-call webhook."),
      dynamic_variables: z
        .record(z.string(), z.string())
        .default({})
        .describe("Each variable that the ElevenLabs agent declares, with its value when the bag has none."),
    })
    .optional(),
});

export const platformSetupSchema = z.object({
  platform: z.enum(["mcp", "vapi", "retell", "elevenlabs"]),
  url: z.string(),
  missing: z.string().nullable().describe("What the live version's `config.platforms` still lacks."),
  settings: z.array(
    z.object({ where: z.string().describe("The place on that platform."), value: jsonValueSchema }),
  ),
});
export type PlatformSetup = z.output<typeof platformSetupSchema>;
