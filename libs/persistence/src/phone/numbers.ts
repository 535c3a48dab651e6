import {
  toPage,
  type NumberInput,
  type Page,
  type PageInput,
  type PhoneAccount,
  type PhoneAccountInput,
  type PhoneNumber,
} from "@patchbay/definitions";
import { createId } from "../create-id.ts";
import type * as rows from "../generated/client.ts";
import type { Queryable } from "../queryable.ts";
import { isoTime } from "../sql/fragments.ts";
import { newestFirst } from "../sql/newest-first.ts";

export type StoredNumber = Omit<PhoneNumber, "voice_url" | "status_url">;

/** A number with all that it takes to use it. */
export interface PhoneLine extends StoredNumber {
  workspaceId: string;
  account: PhoneAccountInput;
}

function toAccount({ id, accountSid, authToken, apiUrl, createdAt }: rows.PhoneAccount): PhoneAccount {
  return {
    id,
    account_sid: accountSid,
    auth_token: authToken,
    api_url: apiUrl,
    created_at: createdAt.toISOString(),
  };
}

function toNumber({ id, number, accountId, agentId, createdAt }: rows.PhoneNumber): StoredNumber {
  return { id, number, account_id: accountId, agent_id: agentId, created_at: createdAt.toISOString() };
}

export async function putPhoneAccount(
  { prisma }: Queryable,
  workspaceId: string,
  { account_sid: accountSid, auth_token: authToken, api_url: apiUrl }: PhoneAccountInput,
): Promise<PhoneAccount> {
  const row = await prisma.phoneAccount.upsert({
    where: { workspaceId_accountSid: { workspaceId, accountSid } },
    create: { id: createId("carrier"), workspaceId, accountSid, authToken, apiUrl },
    update: { authToken, apiUrl },
  });
  return toAccount(row);
}

export async function findPhoneAccount(
  { prisma }: Queryable,
  workspaceId: string,
  id: string,
): Promise<PhoneAccount | undefined> {
  const row = await prisma.phoneAccount.findFirst({ where: { workspaceId, id } });
  return row ? toAccount(row) : undefined;
}

export async function listPhoneAccounts(
  { prisma }: Queryable,
  workspaceId: string,
  page: PageInput,
): Promise<Page<PhoneAccount>> {
  const found = await prisma.phoneAccount.findMany(newestFirst(workspaceId, page));
  return toPage(found.map(toAccount), page.limit, ({ id }) => id);
}

export async function putNumber(
  { prisma }: Queryable,
  workspaceId: string,
  { id, number, account_id: accountId, agent_id: agentId }: NumberInput & { id: string },
): Promise<StoredNumber> {
  const row = await prisma.phoneNumber.upsert({
    where: { workspaceId_number: { workspaceId, number } },
    create: { id, workspaceId, number, accountId, agentId },
    update: { accountId, agentId },
  });
  return toNumber(row);
}

export async function listNumbers(
  { prisma }: Queryable,
  workspaceId: string,
  page: PageInput,
): Promise<Page<StoredNumber>> {
  const found = await prisma.phoneNumber.findMany(newestFirst(workspaceId, page));
  return toPage(found.map(toNumber), page.limit, ({ id }) => id);
}

/** Returns whether there was one. An account takes its numbers with it. */
export async function deletePhoneAccount(
  { prisma }: Queryable,
  workspaceId: string,
  id: string,
): Promise<boolean> {
  return (await prisma.phoneAccount.deleteMany({ where: { workspaceId, id } })).count > 0;
}

export async function deleteNumber({ prisma }: Queryable, workspaceId: string, id: string): Promise<boolean> {
  return (await prisma.phoneNumber.deleteMany({ where: { workspaceId, id } })).count > 0;
}

/** One statement, since a caller waits for it. */
export async function findLine(
  database: Queryable,
  by: { id: string } | { workspaceId: string; number: string },
): Promise<PhoneLine | undefined> {
  const [where, values] =
    "id" in by ? ["id = $1", [by.id]] : ["workspace_id = $1 AND number = $2", [by.workspaceId, by.number]];
  const [line] = await database.query<PhoneLine>(
    `SELECT id, number, account_id, agent_id, ${isoTime("created_at")}, workspace_id AS "workspaceId",
       (SELECT to_json(account) FROM (SELECT account_sid, auth_token, api_url FROM phone_accounts WHERE id = account_id) AS account) AS account
     FROM phone_numbers WHERE ${where}`,
    values,
  );
  return line;
}
