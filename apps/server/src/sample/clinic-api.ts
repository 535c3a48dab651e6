import { randomInt } from "node:crypto";
import type { AddressInfo } from "node:net";
import { fastify } from "fastify";

/** What the sample's tools call. The guard maps it to the port of the day, for the sample workspace alone. */
export const CLINIC_HOST = "clinic.sample.internal";
/** Guards nothing: it is here to show a secret at work. */
export const CLINIC_API_KEY = "sample-clinic-api-key";
export const SAMPLE_PHONE_NUMBER = "+15555550123";

/** A trace shows the answer, so this is read wherever the failure is met. */
const DELIBERATE_FAILURE =
  "The sample fails every second request here on purpose, to show that a booking stands when a later step fails.";

const PATIENTS = [
  { id: "P-1001", name: "Maya", phone: SAMPLE_PHONE_NUMBER },
  { id: "P-1002", name: "Jonas", phone: "+15555550124" },
];

export interface ClinicApi {
  address: { address: string; port: number };
  close(): Promise<void>;
}

/** A made-up clinic's API, on a loopback port that the system picks. It stores nothing. */
export async function startClinicApi(): Promise<ClinicApi> {
  const app = fastify({ forceCloseConnections: true });
  let leads = 0;

  app.addHook("onRequest", async (request, reply) => {
    if (request.headers.authorization === `Bearer ${CLINIC_API_KEY}`) return;
    return reply.code(401).send({ error: `The clinic's API key is '${CLINIC_API_KEY}'.` });
  });

  app.get<{ Querystring: { phone?: string } }>("/patients", async ({ query }) => ({
    patient: PATIENTS.find(({ phone }) => phone === query.phone) ?? null,
  }));

  app.post<{ Body?: { date?: string; time?: string } }>("/appointments", async ({ body }) => ({
    reference: `BK-${randomInt(100_000, 1_000_000)}`,
    date: body?.date,
    time: body?.time,
  }));

  // Every second request fails, to show `on_error: "continue"`.
  app.post("/leads", async (_, reply) =>
    ++leads % 2 === 0 ? reply.code(503).send({ error: DELIBERATE_FAILURE }) : { logged: true },
  );

  await app.listen({ host: "127.0.0.1", port: 0 });
  const { address, port } = app.server.address() as AddressInfo;
  return { address: { address, port }, close: () => app.close() };
}
