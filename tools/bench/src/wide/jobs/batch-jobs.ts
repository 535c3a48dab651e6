import { equal } from "node:assert/strict";
import { startCarrier } from "@patchbay/testing/start-carrier";
import { startScriptedModel } from "@patchbay/testing/start-scripted-model";
import { TestWorkspace } from "@patchbay/testing/test-workspace";
import { times, type Jobs } from "./job.ts";

export const BATCH_JOBS: Jobs = {
  async "A batch of 100,000"({ server, browser, share, onEnd }) {
    const total = 100_000 * share;
    const rows = times(
      total,
      (index) => `(202) ${200 + (index % 700)}-${1000 + (index % 8999)},Person ${index}`,
    );
    const list = { csv: ["phone,name", ...rows].join("\n"), default_country: "US" };
    // Nobody answers, so a batch stays at its first few calls.
    const carrier = await startCarrier();
    const model = await startScriptedModel([]);
    onEnd(() => Promise.all([carrier.close(), model.close()]));
    await carrier.install(server, null);
    const agent_id = await new TestWorkspace(server).agent({ model: model.config });

    async function create(): Promise<string> {
      const batch = await server.ok("POST", "/v1/calls/batches", { agent_id, from: carrier.number, ...list });
      equal(batch.total, total);
      return batch.id;
    }
    const id = await create();
    const path = `/v1/calls/batches/${id}`;
    return {
      "checking its CSV": async () =>
        equal((await server.ok("POST", "/v1/calls/batches/preview", list)).total, total),
      "creating it": async () => server.ok("POST", `/v1/calls/batches/${await create()}/cancel`),
      "its progress": async () => equal((await server.ok("GET", path)).total, total),
      "its results as CSV": async () =>
        equal((await server.ok("GET", `${path}/results`)).csv.split("\n").length, total + 2),
      "console, its page": () => browser.show(`/batches/view?id=${id}`, "Person 19"),
    };
  },
};
