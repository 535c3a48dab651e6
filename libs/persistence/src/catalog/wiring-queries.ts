import type { Batch } from "@patchbay/definitions";
import type { PhoneAccount, PhoneNumber } from "../generated/client.ts";
import type { Queryable } from "../queryable.ts";

export interface PhoneParts {
  accounts: PhoneAccount[];
  numbers: PhoneNumber[];
  /** Those that may still place a call. */
  batches: { id: string; settings: Pick<Batch, "name" | "agent_id" | "from" | "vars"> }[];
}

export async function listPhoneParts({ prisma }: Queryable, workspaceId: string): Promise<PhoneParts> {
  return {
    accounts: await prisma.phoneAccount.findMany({ where: { workspaceId }, orderBy: { id: "asc" } }),
    numbers: await prisma.phoneNumber.findMany({ where: { workspaceId }, orderBy: { number: "asc" } }),
    batches: (await prisma.batch.findMany({
      where: { workspaceId, status: { in: ["importing", "running", "paused"] } },
      select: { id: true, settings: true },
      orderBy: { id: "asc" },
    })) as PhoneParts["batches"],
  };
}
