import { measureRenders } from "./measure-renders.ts";

measureRenders(
  ({ args, userdata, tooldata, system_vars }) =>
    `{"patient":"${args.patient_id}","slot":"${args.slot}","party_size":${args.party_size},"name":"${userdata.name}","plan":"${tooldata.plan.tier}","note":"Booked by phone from ${system_vars.human_phone_number}"}`,
);
