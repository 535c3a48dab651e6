import { asSchema, tool } from "ai";
import { apiUrl, measureRuns } from "../measure-runs.ts";
import { API_KEY, type Booking, type Patient, type RunResult } from "../workload.ts";
import { argumentsSchema } from "./arguments-schema.ts";

const authorization = `Bearer ${API_KEY}`;

async function fetchJson<Answer>(path: string, init: RequestInit): Promise<Answer> {
  const response = await fetch(apiUrl + path, init);
  if (!response.ok) throw new Error(`${path} answered ${response.status}`);
  return (await response.json()) as Answer;
}

const book = tool({
  inputSchema: argumentsSchema,
  async execute({ patient_id, slot, party_size }): Promise<RunResult> {
    const patient = await fetchJson<Patient>(`/patients/${encodeURIComponent(patient_id)}`, {
      headers: { authorization },
    });
    if (patient.status !== "active") return { said: undefined, remembered: patient.name, told: null };
    const booking = await fetchJson<Booking>("/bookings", {
      method: "POST",
      headers: { authorization, "content-type": "application/json" },
      body: JSON.stringify({ patient: patient_id, name: patient.name, slot, party_size }),
    });
    return {
      said: `${patient.name} is booked for ${slot}.`,
      remembered: patient.name,
      told: JSON.stringify([patient, booking]),
    };
  },
});
const schema = asSchema(book.inputSchema);

// The tool alone, as the SDK calls it, without the cost of the SDK's own loop.
measureRuns(async (args, toolCallId) => {
  const input = await schema.validate?.(args);
  if (!input?.success) throw new Error("The arguments were refused.");
  return (await book.execute?.(input.value, { toolCallId, messages: [] })) as RunResult;
});
