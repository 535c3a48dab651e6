import type { ReplyFunction } from "../start-loopback-api.ts";
import { answer } from "./answer.ts";

/** Creates a booking, as Cal.com's API v2 does. */
export function calCom(key: string): ReplyFunction {
  let bookings = 0;
  return (request, response) => {
    const { url, headers } = request;
    if (headers.authorization !== `Bearer ${key}`) return answer(response, 401, { status: "error" });
    const { start, eventTypeId, attendee } = request.json() as {
      start?: string;
      eventTypeId?: unknown;
      attendee?: { timeZone?: string };
    };
    const isValid =
      url === "/v2/bookings" &&
      headers["cal-api-version"] &&
      start?.endsWith("Z") &&
      typeof eventTypeId === "number" &&
      attendee?.timeZone;
    if (!isValid) return answer(response, 400, { status: "error" });
    return answer(response, 201, {
      status: "success",
      data: { uid: `booking-${++bookings}`, status: "accepted", start },
    });
  };
}
