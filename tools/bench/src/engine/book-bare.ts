import type { Dispatcher, Pool } from "undici";
import { API_KEY, type Booking, type BookingArguments, type Patient, type RunResult } from "./workload.ts";

const authorization = `Bearer ${API_KEY}`;

function send<Answer>(pool: Pool, options: Dispatcher.DispatchOptions): Promise<Answer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    pool.dispatch(options, {
      onRequestStart() {},
      onResponseData: (_, chunk) => void chunks.push(chunk),
      onResponseEnd: () => resolve(JSON.parse(Buffer.concat(chunks).toString())),
      onResponseError: (_, error) => reject(error),
    });
  });
}

/** The two requests and nothing else: no validation, guard, deadline, redaction or trace. */
export async function bookBare(
  pool: Pool,
  { patient_id, slot, party_size }: BookingArguments,
): Promise<RunResult> {
  const patient = await send<Patient>(pool, {
    method: "GET",
    path: `/patients/${patient_id}`,
    headers: { authorization },
  });
  const booking = await send<Booking>(pool, {
    method: "POST",
    path: "/bookings",
    headers: { authorization, "content-type": "application/json" },
    body: JSON.stringify({ patient: patient_id, name: patient.name, slot, party_size }),
  });
  return {
    said: `${patient.name} is booked for ${slot}.`,
    remembered: patient.name,
    told: JSON.stringify([patient, booking]),
  };
}
