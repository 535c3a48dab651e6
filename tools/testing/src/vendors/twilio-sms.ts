import type { ReplyFunction } from "../start-loopback-api.ts";
import { answer } from "./answer.ts";

/** Creates a message, as Twilio's Messaging API does, unless it is to `invalidNumber`. */
export function twilioSms(account: { sid: string; token: string }, invalidNumber: string): ReplyFunction {
  return ({ url, headers, text }, response) => {
    const isOwn = url === `/2010-04-01/Accounts/${account.sid}/Messages.json`;
    if (!isOwn || headers.authorization !== `Basic ${btoa(`${account.sid}:${account.token}`)}`)
      return answer(response, 401, { code: 20003, status: 401 });
    const to = new URLSearchParams(text).get("To");
    if (!to?.startsWith("+") || to === invalidNumber)
      return answer(response, 400, { code: 21211, message: "Invalid 'To' Phone Number", status: 400 });
    return answer(response, 201, { sid: "SM1", status: "queued", to });
  };
}
