import { z } from "zod";
import { plainTextSchema } from "../common-schemas.ts";
import type { Role, Workspace } from "./workspace-resources.ts";

export const MIN_PASSWORD_LENGTH = 10;
export const MAX_PASSWORD_LENGTH = 128;

export const emailSchema = z.string().trim().toLowerCase().max(254).pipe(z.email("Give an email address."));
export const passwordSchema = z.string().min(1).max(MAX_PASSWORD_LENGTH);
export const newPasswordSchema = z
  .string()
  .min(MIN_PASSWORD_LENGTH, `Use ${MIN_PASSWORD_LENGTH} characters or more.`)
  .max(MAX_PASSWORD_LENGTH);
export const personNameSchema = plainTextSchema.trim().min(1, "Give a name.").max(128);

export interface Person {
  id: string;
  name: string;
  email: string;
}

export interface Member extends Person {
  role: Role;
  joined_at: string;
}

export interface Invitation {
  email: string;
  role: Role;
  expires_at: string;
}

export interface Membership extends Omit<Workspace, "created_at"> {
  role: Role;
}
