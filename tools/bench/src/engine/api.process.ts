import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { answerParent } from "../harness/answer-parent.ts";
import { API_KEY, nameOf, referenceOf } from "./workload.ts";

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

// Connections outlast the other contenders' turns, so that every round is measured warm.
const server = createServer({ keepAliveTimeout: 60_000 }, (request, response) => {
  let body = "";
  request.setEncoding("utf8").on("data", (chunk: string) => (body += chunk));
  request.on("end", () => {
    const isAllowed = request.headers.authorization === `Bearer ${API_KEY}`;
    response.statusCode = isAllowed ? 200 : 401;
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify(isAllowed ? answer(request.url ?? "", body) : {}));
  });
});
await once(server.listen(0, "127.0.0.1"), "listening");
answerParent(() => `http://127.0.0.1:${(server.address() as AddressInfo).port}`);
