import {
  toPage,
  type NumberInput,
  type Page,
  type PageInput,
  type PhoneAccount,
  type PhoneAccountInput,
  type PhoneNumber,
} from "@patchbay/definitions";
import { isoTime, pageClause } from "../sql/fragments.ts";
import { createId } from "../create-id.ts";
import type { Queryable } from "../queryable.ts";

const ACCOUNT_COLUMNS = `id, account_sid, auth_token, api_url, ${isoTime("created_at")}`;
const NUMBER_COLUMNS = `id, number, account_id, agent_id, ${isoTime("created_at")}`;

export type StoredNumber = Omit<PhoneNumber, "voice_url" | "status_url">;

/** A number with all that it takes to use it. */
export interface PhoneLine extends StoredNumber {
  workspaceId: string;
  account: PhoneAccountInput;
}

export async function putPhoneAccount(
  database: Queryable,
  workspaceId: string,
  account: PhoneAccountInput,
): Promise<PhoneAccount> {
  const [stored] = await database.query<PhoneAccount>(
    `INSERT INTO phone_accounts (id, workspace_id, account_sid, auth_token, api_url) VALUES ($1, $2, $3, $4, $5)
     ON CONFLICT (workspace_id, account_sid) DO UPDATE SET auth_token = $4, api_url = $5 RETURNING ${ACCOUNT_COLUMNS}`,
    [createId("carrier"), workspaceId, account.account_sid, account.auth_token, account.api_url],
  );
  return stored as PhoneAccount;
}

export async function findPhoneAccount(
  database: Queryable,
  workspaceId: string,
  id: string,
): Promise<PhoneAccount | undefined> {
  return (
    await database.query<PhoneAccount>(
      `SELECT ${ACCOUNT_COLUMNS} FROM phone_accounts WHERE workspace_id = $1 AND id = $2`,
      [workspaceId, id],
    )
  )[0];
}

export async function listPhoneAccounts(
  database: Queryable,
  workspaceId: string,
  page: PageInput,
): Promise<Page<PhoneAccount>> {
  const [clause, values] = pageClause({ "workspace_id = ?": workspaceId }, page);
  return toPage(
    await database.query<PhoneAccount>(`SELECT ${ACCOUNT_COLUMNS} FROM phone_accounts ${clause}`, values),
    page.limit,
    ({ id }) => id,
  );
}

export async function putNumber(
  database: Queryable,
  workspaceId: string,
  number: NumberInput & { id: string },
): Promise<StoredNumber> {
  const [stored] = await database.query<StoredNumber>(
    `INSERT INTO phone_numbers (id, workspace_id, number, account_id, agent_id) VALUES ($1, $2, $3, $4, $5)
     ON CONFLICT (workspace_id, number) DO UPDATE SET account_id = $4, agent_id = $5 RETURNING ${NUMBER_COLUMNS}`,
    [number.id, workspaceId, number.number, number.account_id, number.agent_id],
  );
  return stored as StoredNumber;
}

export async function listNumbers(
  database: Queryable,
  workspaceId: string,
  page: PageInput,
): Promise<Page<StoredNumber>> {
  const [clause, values] = pageClause({ "workspace_id = ?": workspaceId }, page);
  return toPage(
    await database.query<StoredNumber>(`SELECT ${NUMBER_COLUMNS} FROM phone_numbers ${clause}`, values),
    page.limit,
    ({ id }) => id,
  );
}

/** Returns whether there was one. An account takes its numbers with it. */
export async function deletePhoneRow(
  database: Queryable,
  table: "phone_accounts" | "phone_numbers",
  { workspaceId, id }: { workspaceId: string; id: string },
): Promise<boolean> {
  return (
    (
      await database.query(`DELETE FROM ${table} WHERE workspace_id = $1 AND id = $2 RETURNING id`, [
        workspaceId,
        id,
      ])
    ).length > 0
  );
}

export async function findLine(
  database: Queryable,
  by: { id: string } | { workspaceId: string; number: string },
): Promise<PhoneLine | undefined> {
  const [where, values] =
    "id" in by ? ["id = $1", [by.id]] : ["workspace_id = $1 AND number = $2", [by.workspaceId, by.number]];
  const [line] = await database.query<PhoneLine>(
    `SELECT ${NUMBER_COLUMNS}, workspace_id AS "workspaceId",
       (SELECT to_json(account) FROM (SELECT account_sid, auth_token, api_url FROM phone_accounts WHERE id = account_id) AS account) AS account
     FROM phone_numbers WHERE ${where}`,
    values,
  );
  return line;
}
