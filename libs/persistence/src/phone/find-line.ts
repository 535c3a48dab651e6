import type { PhoneAccountInput, PhoneNumber } from "@patchbay/definitions";
import type { Queryable } from "../queryable.ts";
import { isoTime } from "../sql/fragments.ts";

/** A number with all that it takes to use it. */
export interface PhoneLine extends Omit<PhoneNumber, "voice_url" | "status_url"> {
  workspaceId: string;
  account: PhoneAccountInput;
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
