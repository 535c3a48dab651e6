import { numberLine } from "@patchbay/catalog";
import {
  notFound,
  PatchbayError,
  type NumberInput,
  type Page,
  type PageInput,
  type PhoneAccount,
  type PhoneAccountInput,
  type PhoneNumber,
} from "@patchbay/definitions";
import { getMember, toText } from "@patchbay/json";
import * as store from "@patchbay/persistence";
import type { ChannelsContext } from "../channels-context.ts";
import { callTwilio, CarrierError, type Account } from "./twilio-api.ts";
import { webhookUrl } from "./twiml.ts";

/** Tries the credentials first, so that a mistake shows now and not on the first call. */
export async function connectPhoneAccount(
  context: ChannelsContext,
  workspaceId: string,
  account: PhoneAccountInput,
  commit: store.Commit,
): Promise<PhoneAccount> {
  await callTwilio(context, { workspaceId, account }, { path: ".json" }).catch(refuse);
  const { account_sid: accountSid, auth_token: authToken, api_url: apiUrl } = account;
  return commit(async ({ prisma }) => {
    const row = await prisma.phoneAccount.upsert({
      where: { workspaceId_accountSid: { workspaceId, accountSid } },
      create: { id: store.createId("carrier"), workspaceId, accountSid, authToken, apiUrl },
      update: { authToken, apiUrl },
    });
    return toAccount(row);
  });
}

export function listPhoneAccounts(
  { database }: ChannelsContext,
  workspaceId: string,
  page: PageInput,
): Promise<Page<PhoneAccount>> {
  return store.listNewestFirst(database.prisma.phoneAccount, workspaceId, page, toAccount);
}

/** An account takes its numbers with it. */
export function deletePhoneAccount(workspaceId: string, id: string, commit: store.Commit): Promise<void> {
  return commit(async ({ prisma }) => {
    const { count } = await prisma.phoneAccount.deleteMany({ where: { workspaceId, id } });
    if (count === 0) throw notFound("phone account", id);
  });
}

export function deleteNumber(workspaceId: string, id: string, commit: store.Commit): Promise<void> {
  return commit(async ({ prisma }) => {
    const { count } = await prisma.phoneNumber.deleteMany({ where: { workspaceId, id } });
    if (count === 0) throw notFound("number", id);
  });
}

/** Adds a number, or changes the one that the workspace has. */
export async function putNumber(
  context: ChannelsContext,
  workspaceId: string,
  input: NumberInput,
  commit: store.Commit,
): Promise<PhoneNumber> {
  const { database, catalog } = context;
  const { number, account_id: accountId, agent_id: agentId } = input;
  const accountRow = await database.prisma.phoneAccount.findFirst({ where: { workspaceId, id: accountId } });
  if (!accountRow) throw notFound("phone account", accountId);
  const id = (await findAsExpected(database, workspaceId, input)) ?? store.createId("number");
  const put = async (transaction: store.Queryable): Promise<PhoneNumber> => {
    await store.lockWorkspace(transaction, workspaceId);
    await findAsExpected(transaction, workspaceId, input);
    const row = await transaction.prisma.phoneNumber.upsert({
      where: { workspaceId_number: { workspaceId, number } },
      create: { id, workspaceId, number, accountId, agentId },
      update: { accountId, agentId },
    });
    return toNumber(context, row);
  };
  if (agentId === null) return commit(put);

  await catalog.agents.resolve(workspaceId, agentId);
  const change = { action: "connect" as const, line: numberLine(number, agentId) };
  if (input.configure_carrier) {
    // A refusal must leave the number's webhooks as they are.
    await catalog.wiring.check(workspaceId, change);
    const account = toAccount(accountRow);
    await pointWebhooksHere(context, { workspaceId, account }, { id, number }).catch(refuse);
  }
  return (await catalog.wiring.apply(workspaceId, change, put, commit)).result;
}

/** The number's id, if the workspace has it. Throws if `mode` expects otherwise. */
async function findAsExpected(
  database: store.Queryable,
  workspaceId: string,
  { number, mode }: NumberInput,
): Promise<string | undefined> {
  const line = await store.findLine(database, { workspaceId, number });
  if (line && mode === "add")
    throw new PatchbayError(
      "CONFLICT",
      `The workspace has ${number} already. Edit it to change who answers.`,
    );
  if (!line && mode === "change") throw notFound("number", number);
  return line?.id;
}

export function listNumbers(
  context: ChannelsContext,
  workspaceId: string,
  page: PageInput,
): Promise<Page<PhoneNumber>> {
  const present = (row: store.rows.PhoneNumber): PhoneNumber => toNumber(context, row);
  return store.listNewestFirst(context.database.prisma.phoneNumber, workspaceId, page, present);
}

export async function requireLine(
  { database }: ChannelsContext,
  workspaceId: string,
  number: string,
): Promise<store.PhoneLine> {
  const line = await store.findLine(database, { workspaceId, number });
  if (!line)
    throw new PatchbayError("BAD_REQUEST", `${number} is not one of the workspace's numbers. Add it first.`);
  return line;
}

export function refuse(error: unknown): never {
  throw error instanceof CarrierError ? new PatchbayError("BAD_REQUEST", error.message) : error;
}

async function pointWebhooksHere(
  context: ChannelsContext,
  account: Account,
  { id, number }: { id: string; number: string },
): Promise<void> {
  const found = await callTwilio(context, account, {
    path: `/IncomingPhoneNumbers.json?PhoneNumber=${encodeURIComponent(number)}`,
  });
  // Twilio's filter also matches parts of a number.
  const match = [found.incoming_phone_numbers]
    .flat()
    .find((candidate) => getMember(candidate, "phone_number") === number);
  if (!match) throw new CarrierError("refused", `The Twilio account has no number ${number}.`);
  const { voice_url, status_url } = urlsOf(context, id);
  await callTwilio(context, account, {
    path: `/IncomingPhoneNumbers/${encodeURIComponent(toText(getMember(match, "sid")))}.json`,
    form: {
      VoiceUrl: voice_url,
      VoiceMethod: "POST",
      StatusCallback: status_url,
      StatusCallbackMethod: "POST",
    },
  });
}

function urlsOf(context: ChannelsContext, numberId: string): Pick<PhoneNumber, "voice_url" | "status_url"> {
  return {
    voice_url: webhookUrl(context, { numberId }, "incoming"),
    status_url: webhookUrl(context, { numberId }, "status"),
  };
}

function toAccount({ id, accountSid, authToken, apiUrl, createdAt }: store.rows.PhoneAccount): PhoneAccount {
  return {
    id,
    account_sid: accountSid,
    auth_token: authToken,
    api_url: apiUrl,
    created_at: createdAt.toISOString(),
  };
}

function toNumber(context: ChannelsContext, row: store.rows.PhoneNumber): PhoneNumber {
  return {
    id: row.id,
    number: row.number,
    account_id: row.accountId,
    agent_id: row.agentId,
    created_at: row.createdAt.toISOString(),
    ...urlsOf(context, row.id),
  };
}
