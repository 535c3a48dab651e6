import { notFound, numberLine } from "@patchbay/catalog";
import {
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
  return commit((transaction) => store.putPhoneAccount(transaction, workspaceId, account));
}

export function listPhoneAccounts(
  { database }: ChannelsContext,
  workspaceId: string,
  page: PageInput,
): Promise<Page<PhoneAccount>> {
  return store.listPhoneAccounts(database, workspaceId, page);
}

export function deletePhoneAccount(
  account: { workspaceId: string; id: string },
  commit: store.Commit,
): Promise<void> {
  return commit(async (transaction) => {
    if (!(await store.deletePhoneAccount(transaction, account.workspaceId, account.id)))
      throw notFound("phone account", account.id);
  });
}

export async function deleteNumber(
  { database }: ChannelsContext,
  number: { workspaceId: string; id: string },
): Promise<void> {
  if (!(await store.deleteNumber(database, number.workspaceId, number.id)))
    throw notFound("number", number.id);
}

/** Adds a number, or changes the one that the workspace has. */
export async function putNumber(
  context: ChannelsContext,
  workspaceId: string,
  input: NumberInput,
  commit: store.Commit,
): Promise<PhoneNumber> {
  const { database, catalog } = context;
  const account = await store.findPhoneAccount(database, workspaceId, input.account_id);
  if (!account) throw notFound("phone account", input.account_id);
  const id =
    (await store.findLine(database, { workspaceId, number: input.number }))?.id ?? store.createId("number");
  const put = (into: store.Queryable): Promise<store.StoredNumber> =>
    store.putNumber(into, workspaceId, { ...input, id });
  if (input.agent_id === null) return withUrls(context, await commit(put));

  await catalog.agents.resolve(workspaceId, input.agent_id);
  const change = { action: "connect" as const, line: numberLine(input.number, input.agent_id) };
  if (input.configure_carrier) {
    // A refusal must leave the number's webhooks as they are.
    await catalog.wiring.check(workspaceId, change);
    await pointWebhooksHere(context, { workspaceId, account }, { id, number: input.number }).catch(refuse);
  }
  return withUrls(context, (await catalog.wiring.apply(workspaceId, change, put, commit)).result);
}

export async function listNumbers(
  context: ChannelsContext,
  workspaceId: string,
  page: PageInput,
): Promise<Page<PhoneNumber>> {
  const { items, next_cursor } = await store.listNumbers(context.database, workspaceId, page);
  return { items: items.map((number) => withUrls(context, number)), next_cursor };
}

export async function requireLine(
  { database }: ChannelsContext,
  workspaceId: string,
  number: string,
): Promise<store.PhoneLine> {
  const line = await store.findLine(database, { workspaceId, number });
  if (!line)
    throw new PatchbayError(
      "BAD_REQUEST",
      `${number} is not one of the workspace's numbers. Add it with POST /v1/numbers.`,
    );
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

function withUrls(context: ChannelsContext, number: store.StoredNumber): PhoneNumber {
  return { ...number, ...urlsOf(context, number.id) };
}
