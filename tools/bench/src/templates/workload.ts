export const BODY = {
  patient: "{{args.patient_id}}",
  slot: "{{args.slot}}",
  party_size: "{{args.party_size}}",
  name: "{{userdata.name}}",
  plan: "{{tooldata.plan.tier}}",
  note: "Booked by phone from {{system_vars.human_phone_number}}",
};

export type BodyScope = {
  args: { patient_id: string; slot: string; party_size: number };
  userdata: { name: string };
  tooldata: { plan: { tier: string } };
  system_vars: { human_phone_number: string };
  vars: Record<string, string>;
  secrets: Record<string, string>;
};

/** No value needs escaping, so that a peer which escapes for HTML, or not at all, is right too. */
export function scopeOf(index: number): BodyScope {
  return {
    args: {
      patient_id: `p-${index}`,
      slot: `2030-03-${10 + (index % 19)} 09:30`,
      party_size: 1 + (index % 4),
    },
    userdata: { name: `Patient ${index}` },
    tooldata: { plan: { tier: index % 2 === 0 ? "gold" : "basic" } },
    system_vars: { human_phone_number: `+120255501${10 + (index % 90)}` },
    vars: {},
    secrets: {},
  };
}

export function expectedBody({ args, userdata, tooldata, system_vars }: BodyScope): string {
  return JSON.stringify({
    patient: args.patient_id,
    slot: args.slot,
    party_size: args.party_size,
    name: userdata.name,
    plan: tooldata.plan.tier,
    note: `Booked by phone from ${system_vars.human_phone_number}`,
  });
}
