import type { prismaAdapter } from "better-auth/adapters/prisma";
import type { Database } from "../database.ts";

/** How better-auth reaches its tables. */
export async function openAuthAdapter(database: Database): Promise<ReturnType<typeof prismaAdapter>> {
  const adapters = await import("better-auth/adapters/prisma");
  // Its transactions would hold the embedded database's one connection across code that is not ours.
  return adapters.prismaAdapter(database.prisma, { provider: "postgresql", transaction: false });
}
