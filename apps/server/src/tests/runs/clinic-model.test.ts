import { startLoopbackApi } from "@patchbay/testing/loopback-api";
import { code, post, say, set } from "@patchbay/testing/operations";
import { startServerProcess } from "@patchbay/testing/server-process";
import { TestWorkspace } from "@patchbay/testing/test-workspace";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";

// Random calls against a clinic that keeps books and fails in every way, with kills of the server in between.

const SEED = Number(process.env.CLINIC_SEED ?? 27);
const [CALLS, STEPS, KILLS] = [16, 30, 3];

/** What the clinic does with a request: whether it acts, and what it answers. */
const FINE = { acts: true, status: 200 };
const REFUSALS = [307, 409, 503].map((status) => ({ acts: false, status }));
const DOUBTS = [302, 500, 502, 504, "reset"].flatMap((status) =>
  [true, false].map((acts) => ({ acts, status })),
);

const fate = fc.oneof(
  { arbitrary: fc.constant(FINE), weight: 6 },
  { arbitrary: fc.constantFrom(...REFUSALS), weight: 1 },
  { arbitrary: fc.constantFrom(...DOUBTS), weight: 2 },
);
const step = fc.oneof(
  {
    arbitrary: fc.record({
      tool: fc.constantFrom("book", "book", "cancel", "refund", "charge"),
      slot: fc.constantFrom(6, 7),
      fate,
      copies: fc.constantFrom(1, 1, 2),
      noise: fc.nat(3),
    }),
    weight: 4,
  },
  {
    arbitrary: fc.record({
      patch: fc.oneof(
        fc.record({ order: fc.constantFrom("A", "B") }),
        fc.record({ name: fc.constantFrom("Mei", "Al") }),
      ),
    }),
    weight: 1,
  },
);

test("no run says ok for what the clinic does not hold, and no once write arrives twice unasked", async () => {
  const server = await startServerProcess();
  onTestFinished(() => server.close());
  const workspace = new TestWorkspace(server);

  /** Of the call under way. */
  let books;
  let current;
  let killing: Promise<unknown> | undefined;
  const clinic = await startLoopbackApi(async ({ url }, response) => {
    const [, action, subject] = url.split("/");
    const { acts, status } = current;
    const write = `${action} ${subject}`;
    if (action !== "cancel") {
      if (books.mayHaveActed.has(write) && !books.warned.has(write)) books.twice.push(write);
      if (!REFUSALS.includes(current)) {
        books.mayHaveActed.add(write);
        books.warned.delete(write);
      }
    }
    if (acts && action === "cancel") books.held.delete(`book ${subject}`);
    else if (acts) books.held.add(write);
    if (status === "kill") await (killing = server.crash());
    else if (status === "reset") response.destroy();
    else response.writeHead(status, { location: "/login" }).end();
  });
  onTestFinished(() => clinic.close());

  const body = { at: "{{system_vars.run_id}}" };
  const tools = [
    await workspace.tool(
      [post(`${clinic.url}/book/{{args.slot}}`, { body }), say("Booked, {{userdata.name?}}.")],
      { name: "book", once: true },
    ),
    await workspace.tool([post(`${clinic.url}/cancel/{{args.slot}}`)], { name: "cancel" }),
    await workspace.tool([post(`${clinic.url}/refund/{{userdata.order}}`, { body }), set("order", null)], {
      name: "refund",
      once: true,
    }),
    await workspace.tool(
      [
        code(`export default async ({ args, userdata }) => {
          const { ok } = await fetch("${clinic.url}/charge/" + args.slot, { method: "POST" });
          if (!ok) throw new Error("not charged");
          return Object.keys(userdata);
        }`),
      ],
      { name: "charge", once: true, json_schema: { type: "object", properties: { slot: {} } } },
    ),
  ];
  const agent = await workspace.agent({ tools: tools.map(({ ref }) => ref) });

  const seen = { ok: 0, replays: 0, held: 0, kills: 0 };
  const scripts = fc.sample(fc.array(step, { minLength: STEPS, maxLength: STEPS }), {
    seed: SEED,
    numRuns: CALLS,
  });
  for (const [number, steps] of scripts.entries()) {
    books = { held: new Set(), mayHaveActed: new Set(), warned: new Set(), twice: [] };
    const call = await workspace.call(agent, { userdata: { order: "A" } });
    let order = "A";
    let mayKill = number < KILLS;
    for (const [index, { patch, tool, slot, fate, copies, noise }] of steps.entries()) {
      const where = `seed ${SEED}, call ${number}, step ${index}: ${JSON.stringify(steps[index])}`;
      if (patch) {
        await call.patch({ set: patch });
        order = patch.order ?? order;
        continue;
      }
      current = mayKill && index > 3 ? { acts: fate.acts, status: "kill" } : fate;
      const args = tool === "refund" ? {} : { slot, noise };
      const asked = await Promise.allSettled(
        Array.from({ length: copies }, () => call.run({ name: tool }, args)),
      );
      if (killing) {
        await killing;
        [killing, mayKill] = [undefined, false];
        seen.kills++;
      } else
        expect(
          asked.filter(({ status }) => status === "rejected"),
          where,
        ).toEqual([]);

      const write = `${tool === "cancel" ? "book" : tool} ${tool === "refund" ? order : slot}`;
      for (const { value: run } of asked.filter(({ status }) => status === "fulfilled")) {
        if (run.ok) expect(books.held.has(write), where).toBe(tool !== "cancel");
        if (run.error?.startsWith("nothing was sent")) {
          books.warned.add(write);
          seen.held++;
        }
        seen.ok += Number(run.ok);
        seen.replays += Number(run.repeat_of !== null);
      }
      expect(books.twice, where).toEqual([]);
    }
  }
  expect(seen.kills).toBe(KILLS);
  for (const kind of ["ok", "replays", "held"]) expect(seen[kind], `${kind} in the walk`).toBeGreaterThan(20);
}, 180_000);
