import type { ToolDefinitionInput } from "@patchbay/definitions";
import { CLINIC_HOST } from "./clinic-api.ts";

const clinic = `http://${CLINIC_HOST}`;
const headers = { Authorization: "Bearer {{secrets.CLINIC_API_KEY}}" };

export const lookUpPatient: ToolDefinitionInput = {
  name: "look_up_patient",
  description: "Finds the patient whose phone number is the call's contact key.",
  silent: true,
  operations: [
    {
      kind: "http",
      config: {
        method: "GET",
        url: `${clinic}/patients`,
        query: { phone: "{{system_vars.contact_key}}" },
        headers,
      },
      publish_fields: [{ path: "patient", store: "tooldata" }],
    },
    {
      kind: "if",
      config: { left: "{{tooldata.patient}}", op: "exists" },
      then: [
        {
          kind: "set_variable",
          config: { store: "userdata", key: "name", value: "{{tooldata.patient.name}}" },
        },
        {
          kind: "set_variable",
          config: { store: "userdata", key: "patient_id", value: "{{tooldata.patient.id}}" },
        },
      ],
    },
  ],
};

export const bookAppointment: ToolDefinitionInput = {
  name: "book_appointment",
  description: "Books an appointment, once the caller has agreed to a date and a time.",
  once: true,
  json_schema: {
    type: "object",
    properties: {
      date: { type: "string", pattern: "^\\d{4}-\\d{2}-\\d{2}$", description: "The day, as YYYY-MM-DD." },
      time: {
        type: "string",
        pattern: "^\\d{2}:\\d{2}$",
        description: "The time, as HH:MM on a 24-hour clock.",
      },
      reason: { type: "string", description: "What the visit is for, if the caller said." },
    },
    required: ["date", "time"],
  },
  operations: [
    { kind: "say", config: { text: "One moment while I book that." } },
    {
      kind: "http",
      config: {
        method: "POST",
        url: `${clinic}/appointments`,
        headers,
        body: {
          patient_id: "{{userdata.patient_id?}}",
          date: "{{args.date}}",
          time: "{{args.time}}",
          reason: "{{args.reason?}}",
        },
      },
      publish_fields: [{ path: "reference", key: "booking_reference", store: "userdata" }],
    },
    {
      kind: "http",
      config: {
        method: "POST",
        url: `${clinic}/leads`,
        headers,
        body: { phone: "{{system_vars.contact_key}}", reference: "{{userdata.booking_reference}}" },
      },
      // The appointment stands even if the lead is not logged.
      on_error: "continue",
      silent: true,
    },
  ],
};
