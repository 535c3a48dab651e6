import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { API_KEY, ARGUMENTS_SCHEMA } from "../../engine/workload.ts";
import { answerParent } from "../../harness/answer-parent.ts";

const RED = createRequire(import.meta.url)("node-red");
const apiUrl = process.argv[2] ?? "";

const script = (func: string) => ({ type: "function", outputs: 1, func });
// `persist` keeps connections alive, which is not its default.
const request = (method: string) => ({ type: "http request", method, ret: "obj", persist: true });
const headers = `msg.headers = { authorization: "Bearer ${API_KEY}" };`;

const steps = [
  { type: "http in", method: "post", url: "/v1/calls/:id/tools/book" },
  script(
    `msg.payload = msg.args = msg.payload.arguments; msg.schema = ${JSON.stringify(ARGUMENTS_SCHEMA)}; return msg;`,
  ),
  { type: "json", action: "obj", property: "payload" },
  script(
    `${headers} msg.url = "${apiUrl}/patients/" + encodeURIComponent(msg.args.patient_id); delete msg.payload; return msg;`,
  ),
  request("GET"),
  script(`
    const { args, payload: patient } = msg;
    msg.patient = patient;
    flow.set("name-" + msg.req.params.id.replaceAll("-", ""), patient.name);
    if (patient.status !== "active") return null;
    ${headers}
    msg.url = "${apiUrl}/bookings";
    msg.payload = { patient: args.patient_id, name: patient.name, slot: args.slot, party_size: args.party_size };
    return msg;`),
  request("POST"),
  script(`
    const { args, patient, payload: booking } = msg;
    msg.headers = {};
    msg.payload = {
      llm_response: JSON.stringify([patient, booking]),
      outputs: [{ text: patient.name + " is booked for " + args.slot + "." }],
      userdata: { name: patient.name },
    };
    return msg;`),
  { type: "http response" },
];
const flow = steps.map((step, index) => ({
  ...step,
  id: `step${index}`,
  z: "tab",
  wires: index + 1 < steps.length ? [[`step${index + 1}`]] : [],
}));

const userDir = mkdtempSync(join(tmpdir(), "patchbay-node-red-"));
process.on("exit", () => rmSync(userDir, { recursive: true })).on("SIGTERM", () => process.exit());
writeFileSync(join(userDir, "flows.json"), JSON.stringify([{ id: "tab", type: "tab" }, ...flow]));

const server = createServer((incoming, response) => RED.httpNode(incoming, response));
RED.init(server, {
  userDir,
  flowFile: "flows.json",
  httpAdminRoot: false,
  httpNodeRoot: "/",
  credentialSecret: false,
  telemetry: { enabled: false, updateNotification: false },
  externalModules: { autoInstall: false, palette: { allowInstall: false } },
  logging: { console: { level: "error" } },
});
await Promise.all([once(RED.events, "flows:started"), RED.start()]);
await once(server.listen(0, "127.0.0.1"), "listening");
answerParent(() => ({ url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, pid: process.pid }));
