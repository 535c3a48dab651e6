// One run: validate the arguments, look a patient up with a secret header, keep two fields, and if the
// patient is active, book with a templated body and say so.

export const API_KEY = "sk_live_4f9a2c7e1b8d40539a6e";

export interface BookingArguments {
  patient_id: string;
  slot: string;
  party_size: number;
}

export interface Patient {
  id: string;
  name: string;
  status: string;
}

export interface Booking {
  reference: string;
}

/** What a contender hands back from a run. */
export interface RunResult {
  said: string | undefined;
  /** The patient's name, from userdata. */
  remembered: unknown;
  /** Both answers as JSON text, for the model. */
  told: string | null;
}

export const ARGUMENTS_SCHEMA = {
  type: "object",
  properties: {
    patient_id: { type: "string", minLength: 1 },
    slot: { type: "string" },
    party_size: { type: "integer", minimum: 1 },
  },
  required: ["patient_id", "slot", "party_size"],
  additionalProperties: false,
};

export function bookingTool(apiUrl: string): object {
  const headers = { Authorization: "Bearer {{secrets.API_KEY}}" };
  const body = {
    patient: "{{args.patient_id}}",
    name: "{{userdata.name}}",
    slot: "{{args.slot}}",
    party_size: "{{args.party_size}}",
  };
  return {
    name: "book",
    description: "Books an appointment.",
    json_schema: ARGUMENTS_SCHEMA,
    operations: [
      {
        kind: "http",
        config: { method: "GET", url: `${apiUrl}/patients/{{args.patient_id}}`, headers },
        publish_fields: [
          { path: "name", store: "userdata" },
          { path: "status", store: "tooldata" },
        ],
      },
      {
        kind: "if",
        config: { left: "{{tooldata.status}}", op: "eq", right: "active" },
        then: [
          { kind: "http", config: { method: "POST", url: `${apiUrl}/bookings`, headers, body } },
          { kind: "say", config: { text: "{{userdata.name}} is booked for {{args.slot}}." } },
        ],
      },
    ],
  };
}

export function argumentsOf(run: number): BookingArguments {
  return { patient_id: `p-${run}`, slot: `2030-03-${10 + (run % 19)} 09:30`, party_size: 1 + (run % 4) };
}

export function nameOf(patientId: string): string {
  return `Patient ${patientId}`;
}

/** Made of every field, so a right reference proves that the whole body arrived. */
export function referenceOf(name: string, { patient_id, slot, party_size }: BookingArguments): string {
  return `${patient_id}/${name}/${slot}/${party_size}`;
}

export function verifyRun(args: BookingArguments, result: RunResult): void {
  const name = nameOf(args.patient_id);
  const isRight =
    result.remembered === name &&
    result.said === `${name} is booked for ${args.slot}.` &&
    result.told?.includes(referenceOf(name, args));
  if (!isRight) throw new Error(`Wrong result for ${JSON.stringify(args)}: ${JSON.stringify(result)}`);
}
