import { z } from "zod";

export const argumentsSchema = z.strictObject({
  patient_id: z.string().min(1),
  slot: z.string(),
  party_size: z.int().min(1),
});
