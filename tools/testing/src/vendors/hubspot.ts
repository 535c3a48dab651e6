import type { ReplyFunction } from "../start-loopback-api.ts";
import { answer } from "./answer.ts";

/** Reads a contact by its email address, as HubSpot's CRM API v3 does. */
export function hubspot(token: string, contacts: Record<string, Record<string, string>>): ReplyFunction {
  return ({ url, headers }, response) => {
    if (headers.authorization !== `Bearer ${token}`) return answer(response, 401, { status: "error" });
    const [, email = ""] = /^\/crm\/v3\/objects\/contacts\/([^/?]+)\?idProperty=email/.exec(url) ?? [];
    const properties = contacts[decodeURIComponent(email)];
    return properties ? { id: "501", properties, archived: false } : void response.writeHead(404).end();
  };
}
