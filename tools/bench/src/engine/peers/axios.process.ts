import axios from "axios";
import { Liquid } from "liquidjs";
import { RequestFilteringHttpAgent } from "request-filtering-agent";
import { apiUrl, measureRuns } from "../measure-runs.ts";
import { API_KEY, type Booking, type Patient } from "../workload.ts";
import { argumentsSchema } from "./arguments-schema.ts";

const client = axios.create({
  httpAgent: new RequestFilteringHttpAgent({
    keepAlive: true,
    allowIPAddressList: [new URL(apiUrl).hostname],
  }),
  proxy: false,
  maxRedirects: 0,
});

const liquid = new Liquid();

function compile(source: string): (scope: object) => string {
  const template = liquid.parse(source);
  return (scope) => liquid.renderSync(template, scope);
}

const renderUrl = compile(`${apiUrl}/patients/{{ args.patient_id | url_encode }}`);
const renderAuthorization = compile("Bearer {{ secrets.API_KEY }}");
const renderBody = compile(
  '{"patient":{{ args.patient_id | json }},"name":{{ userdata.name | json }},"slot":{{ args.slot | json }},"party_size":{{ args.party_size }}}',
);
const renderLine = compile("{{ userdata.name }} is booked for {{ args.slot }}.");

measureRuns(async (args) => {
  const scope = { args: argumentsSchema.parse(args), secrets: { API_KEY }, userdata: { name: "" } };
  const { data: patient } = await client.get<Patient>(renderUrl(scope), {
    headers: { authorization: renderAuthorization(scope) },
  });
  scope.userdata.name = patient.name;
  if (patient.status !== "active") return { said: undefined, remembered: patient.name, told: null };
  const { data: booking } = await client.post<Booking>(`${apiUrl}/bookings`, renderBody(scope), {
    headers: { authorization: renderAuthorization(scope), "content-type": "application/json" },
  });
  return {
    said: renderLine(scope),
    remembered: scope.userdata.name,
    told: JSON.stringify([patient, booking]),
  };
});
