import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import { createServer as createTlsServer } from "node:https";
import type { AddressInfo } from "node:net";
import { answerParent } from "../harness/answer-parent.ts";
import { API_KEY, nameOf, referenceOf } from "./workload.ts";

export interface ApiOptions {
  /** How long the POST takes. */
  bookingMs?: number;
  tls?: { key: string; cert: string };
}

/** Brings a patient's record to 1 KB. */
const DETAILS = {
  email: "patient@example.com",
  phone: "+12025550142",
  address: { street: "12 Harbour Road", city: "Portsmouth", postcode: "PO1 3AX", country: "GB" },
  insurance: { provider: "Example Mutual", member_id: "EM-2291-0457", copay: 25.5, verified: true },
  tags: ["returning", "prefers-mornings", "sms-reminders"],
  visits: [1, 2, 3, 4, 5].map((month) => ({
    id: 4100 + month,
    at: `2029-0${month}-14T09:30:00Z`,
    clinician: "General practice",
    notes: "Routine check, nothing to follow up.",
    paid: true,
  })),
};

function answer(path: string, body: string): object {
  if (path === "/bookings") {
    const { patient, name, slot, party_size } = JSON.parse(body);
    return { reference: referenceOf(name, { patient_id: patient, slot, party_size }), confirmed: true };
  }
  const id = path.slice("/patients/".length);
  return { id, name: nameOf(id), status: "active", ...DETAILS };
}

const { bookingMs, tls }: ApiOptions = JSON.parse(process.argv[2] ?? "{}");

const serve: RequestListener = (request, response) => {
  let body = "";
  const respond = (): void => {
    const isAllowed = request.headers.authorization === `Bearer ${API_KEY}`;
    response.statusCode = isAllowed ? 200 : 401;
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify(isAllowed ? answer(request.url ?? "", body) : {}));
  };
  request.setEncoding("utf8").on("data", (chunk: string) => (body += chunk));
  request.on("end", bookingMs && request.method === "POST" ? () => setTimeout(respond, bookingMs) : respond);
};

// Connections outlast the other contenders' turns, so that every round is measured warm.
const options = { keepAliveTimeout: 60_000, ...tls };
const server = tls ? createTlsServer(options, serve) : createServer(options, serve);
await once(server.listen({ port: 0, host: "127.0.0.1", backlog: 2048 }), "listening");
answerParent(() => `${tls ? "https" : "http"}://127.0.0.1:${(server.address() as AddressInfo).port}`);
