import { randomBytes } from "node:crypto";
import { CarrierCall } from "./carrier/carrier-call.ts";
import { startLoopbackApi, type LoopbackApiOptions, type ReplyFunction } from "./start-loopback-api.ts";
import type { TestClient } from "./test-client.ts";

export type { CarrierCall };

/** Gets each call that the server places, before it is confirmed. A returned status is the API's answer in its place. */
export type OnDial = (
  call: CarrierCall,
  answer: () => Promise<void>,
) => Promise<number | void> | number | void;

export interface CarrierAccount {
  accountSid: string;
  authToken: string;
  number: string;
  /** Every call that the server has placed. */
  placed: CarrierCall[];
  onDial: OnDial;
  /** Twilio's REST API. */
  reply: ReplyFunction;
  /** Someone calls the number. */
  ring(from: string): Promise<CarrierCall>;
}

export interface Carrier extends CarrierAccount {
  url: string;
  /** Connects the account and its number to a workspace. */
  install(client: TestClient, agentId: string | null): Promise<{ id: string; voice_url: string }>;
  close(): Promise<void>;
}

const sid = (prefix: string): string => prefix + randomBytes(16).toString("hex");

/** A stand-in for a Twilio account with one number. */
export function createCarrierAccount({
  accountSid = sid("AC"),
  authToken = sid(""),
  number = "+15555550100",
} = {}): CarrierAccount {
  let webhooks = { voiceUrl: "", statusUrl: "" };
  const account: CarrierAccount = {
    accountSid,
    authToken,
    number,
    placed: [],
    onDial: () => {},

    async reply({ url, headers, text }, response) {
      const refuse = (status: number): void =>
        void response.writeHead(status).end(
          JSON.stringify({
            status,
            code: status === 400 ? 21211 : 20000 + status,
            message: "Refused by the stand-in.",
          }),
        );
      if (headers.authorization !== `Basic ${btoa(`${accountSid}:${account.authToken}`)}`) return refuse(401);
      const path = url.replace(`/2010-04-01/Accounts/${accountSid}`, "");
      const {
        To = "",
        From = "",
        Twiml = "",
        StatusCallback = "",
        VoiceUrl = "",
      } = Object.fromEntries(new URLSearchParams(text));
      if (path === ".json") return { sid: accountSid, status: "active" };
      if (path.startsWith("/IncomingPhoneNumbers.json"))
        return { incoming_phone_numbers: [{ sid: "PN1", phone_number: number }] };
      if (path === "/IncomingPhoneNumbers/PN1.json")
        return (webhooks = { voiceUrl: VoiceUrl, statusUrl: StatusCallback });
      if (path === "/Calls.json") {
        const call = new CarrierCall({
          sid: sid("CA"),
          from: From,
          to: To,
          statusUrl: StatusCallback,
          authToken,
        });
        account.placed.push(call);
        const status = await account.onDial(call, () => call.execute(Twiml));
        return status ? refuse(status) : { sid: call.details.sid, status: "queued" };
      }
      const call = account.placed.find(({ details }) => path === `/Calls/${details.sid}.json`);
      return call ? { sid: call.details.sid, status: call.status } : refuse(404);
    },

    async ring(from) {
      const call = new CarrierCall({
        sid: sid("CA"),
        from,
        to: number,
        statusUrl: webhooks.statusUrl,
        authToken,
      });
      await call.execute(await call.post(webhooks.voiceUrl));
      return call;
    },
  };
  return account;
}

/** That account, behind a loopback port. */
export async function startCarrier(options: LoopbackApiOptions & { number?: string } = {}): Promise<Carrier> {
  const account = createCarrierAccount(options);
  const api = await startLoopbackApi(account.reply, options);
  return Object.assign(account, {
    url: api.url,
    close: () => api.close(),
    async install(client: TestClient, agent_id: string | null) {
      const name = `TWILIO_${account.accountSid}`;
      await client.ok("POST", "/v1/secrets", { name, value: account.authToken });
      const { id } = await client.ok("POST", "/v1/phone-accounts", {
        account_sid: account.accountSid,
        auth_token: `{{secrets.${name}}}`,
        api_url: api.url,
      });
      return client.ok("POST", "/v1/numbers", { number: account.number, account_id: id, agent_id });
    },
  });
}
