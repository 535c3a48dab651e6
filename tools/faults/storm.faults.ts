import { setTimeout as sleep } from "node:timers/promises";
import { loopbackApi } from "@patchbay/testing/loopback-api";
import { post, publish } from "@patchbay/testing/operations";
import { TestWorkspace } from "@patchbay/testing/test-workspace";
import { expect, test, vi } from "vitest";
import { DATABASES, startCluster } from "./cluster.ts";
import { seededRandom } from "./seeded-random.ts";

const KILLS = Number(process.env.FAULTS_KILLS ?? 50);
const SEED = process.env.FAULTS_SEED ?? "1";
const [CALLS, CONTACTS, KILLS_PER_OUTAGE] = [200, 20, 5];
const [MAX_STEPS, MAX_TRIES] = [2000, 600];
const random = seededRandom(SEED);

/** Mostly answers; otherwise stalls, resets or sends garbage. */
function misbehave({ url }, response) {
  const fault = random(url, 20);
  if (fault === 1) response.destroy();
  if (fault === 2) response.socket.end("\u0000not HTTP");
  if (fault === 3) response.end("<html>");
  return fault > 3 ? sleep(random(`wait ${url}`, 200), { ref: url }) : undefined;
}

test.each(DATABASES)(
  `%s: ${KILLS} kills and the outages between them lose and repeat nothing (seed ${SEED})`,
  async (database) => {
    const cluster = await startCluster(database);
    const { servers } = cluster;
    const [api, receiver] = [await loopbackApi(misbehave), await loopbackApi()];
    const workspace = new TestWorkspace(servers[0]);
    const tool = await workspace.tool([
      post(`${api.url}/{{args.id}}`, { timeout: 1 }, publish("ref", "userdata")),
    ]);
    const agent_id = await workspace.agent({ tools: [tool.ref] });
    await servers[0].ok("POST", "/v1/webhooks", { url: receiver.url });

    /** Like a client with retries: the same request, to any server, until one answers. */
    async function send(label, method, path, body?) {
      for (let tries = 0; tries < MAX_TRIES; tries++) {
        const server = servers[random(`${label} ${tries}`, servers.length)];
        const response = await server.request(method, path, body).catch(() => undefined);
        if (response?.status === 200) return response.body;
        expect(
          [undefined, 429, 503],
          `${method} ${path}: ${response?.text}\n${response?.status === 500 ? server.output.slice(-2000) : ""}`,
        ).toContain(response?.status);
        await sleep(300 + random(`pause ${label} ${tries}`, 700));
      }
      throw new Error(`No server answered ${method} ${path}.`);
    }

    let [isStorming, successes] = [true, 0];
    async function converse(number) {
      const contact_key = `person_${number % CONTACTS}`;
      const { id } = await send(`start ${number}`, "POST", "/v1/calls", { agent_id, contact_key });
      const acknowledged = { id, contact_key, userdata: {}, runs: [] };
      // The calls end one after another while the storm goes on.
      for (
        let step = 0;
        step < MAX_STEPS && (step < 2 || (isStorming && kills < (KILLS * number) / CALLS));
        step++
      ) {
        const label = `${number}-${step}`;
        const run = await send(label, "POST", `/v1/calls/${id}/tools/${tool.name}`, {
          arguments: { id: label },
          tool_call_id: label,
        });
        acknowledged.runs.push(run);
        if (run.ok) successes++;
        if (run.ok) acknowledged.userdata.ref = `/${label}`;
        const set = { [`k${label}`]: step, shared: label };
        await send(`patch ${label}`, "PATCH", `/v1/calls/${id}/userdata`, { set });
        Object.assign(acknowledged.userdata, set);
        await sleep(random(`think ${label}`, 2000));
      }
      await send(`end ${number}`, "POST", `/v1/calls/${id}/end`);
      return acknowledged;
    }

    let kills = 0;
    async function storm() {
      for (; kills < KILLS; kills++) {
        // On a slow machine a timer alone would kill each server before it had acknowledged anything.
        const wanted = successes + Math.min(20, 2 * (KILLS - kills - 1));
        await vi.waitFor(() => expect(successes).toBeGreaterThanOrEqual(wanted), 60_000);
        await sleep(random(`calm ${kills}`, 500));
        if (kills % KILLS_PER_OUTAGE === 1) await cluster.withOutage();
        await servers[random(`victim ${kills}`, servers.length)].crash();
      }
      isStorming = false;
    }

    const [, ...calls] = await Promise.all([
      storm(),
      ...Array.from({ length: CALLS }, (_, number) => converse(number)),
    ]);
    const read = (path) => send(path, "GET", path);

    const sent = api.requests.map(({ url }) => url);
    expect(
      sent.filter((url, index) => sent.indexOf(url) !== index),
      "requests that arrived twice",
    ).toEqual([]);

    for (const { id, userdata, runs } of calls) {
      const stored = await read(`/v1/calls/${id}`);
      expect(stored).toMatchObject({ status: "ended", userdata });
      expect(
        stored.runs.map(({ id, ok }) => ({ id, ok })),
        "acknowledged runs",
      ).toEqual(runs.map(({ id, ok }) => ({ id, ok })));
    }

    for (let person = 0; person < CONTACTS; person++) {
      const history = [];
      for (let cursor = ""; cursor !== null;) {
        const page = await read(
          `/v1/contacts/person_${person}/history?limit=200${cursor && `&cursor=${cursor}`}`,
        );
        history.push(...page.items);
        cursor = page.next_cursor;
      }
      const { userdata: record } = await read(`/v1/contacts/person_${person}`);
      expect(
        Object.fromEntries(history.toReversed().map(({ key, new_value }) => [key, new_value])),
        "the history leads to the record",
      ).toEqual(record);
      for (const { id, userdata } of calls.filter(({ contact_key }) => contact_key === `person_${person}`)) {
        const own = (key) => key.startsWith("k");
        const written = history
          .filter(({ call_id, key }) => call_id === id && own(key))
          .map(({ key }) => key);
        expect(
          written.sort((a, b) => (a < b ? -1 : 1)),
          "each of a call's keys, once",
        ).toEqual(Object.keys(userdata).filter(own).sort());
      }
    }

    const failedRuns = calls.flatMap(({ runs }) => runs).filter(({ ok }) => !ok);
    const cutOff = failedRuns.filter(({ error_type }) => error_type === "platform");
    const expected = [
      ...calls.flatMap(({ id }) => [`call.started ${id}`, `call.ended ${id}`]),
      ...failedRuns.filter((run) => !cutOff.includes(run)).map(({ id }) => `run.failed ${String(id)}`),
    ];
    await vi.waitFor(
      () => {
        const arrived = new Set(
          receiver.requests
            .map((request) => request.json())
            .map(({ type, data }) => `${type} ${data.run_id ?? data.call_id}`),
        );
        expect(
          expected.filter((event) => !arrived.has(event)),
          "webhooks that never arrived",
        ).toEqual([]);
      },
      { timeout: 120_000, interval: 500 },
    );
    console.log(
      `${database}: ${sent.length} requests, ${failedRuns.length} failed runs, of which ${cutOff.length} cut off; ${receiver.requests.length} webhooks.`,
    );
  },
);
