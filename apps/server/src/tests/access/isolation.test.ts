import { router, routes, withPeople } from "@patchbay/api/routes";
import { roleAllows } from "@patchbay/definitions";
import { loopbackApi } from "@patchbay/testing/loopback-api";
import { say } from "@patchbay/testing/operations";
import { scriptedModel } from "@patchbay/testing/scripted-model";
import { startCarrier } from "@patchbay/testing/start-carrier";
import { suiteServer } from "@patchbay/testing/suite-server";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";

// Everything here is found by walking the router and Fastify, so a new route is tried with no change to this file.

const { server, workspace } = await suiteServer();

/** The procedures that change nothing, although they are not queries. */
const VIEWERS_MUTATIONS = /\.validate$|^tests\.run$/;
/** Need no credential, and hold no workspace's data. */
const PUBLIC_ROUTES = /^(GET|HEAD) (\/healthz|\/v1\/openapi\.json|\/?\*)$|^OPTIONS /;
const PUBLIC_PROCEDURES = /^account\./;

/** One of everything in the first workspace. Its content says `victim`, which no refusal may repeat. */
async function populate() {
  const [carrier, model] = [await startCarrier(), await scriptedModel([], { rest: "Hi." })];
  onTestFinished(() => carrier.close());
  const tool = await workspace.tool([say("victim")], { description: "victim" });
  const agent = await workspace.agent({ prompt: "victim", tools: [tool.ref], model: model.config });
  const call = await workspace.chat(agent, { contact_key: "person", userdata: { name: "victim" } });
  const run = await call.run(tool);
  const saved = await server.ok("POST", `/v1/runs/${run.id}/save-as-test`);
  const number = await carrier.install(server, agent);
  const batch = await server.ok("POST", "/v1/calls/batches", {
    agent_id: agent,
    from: carrier.number,
    recipients: [{ to: "+15555550123", userdata: { name: "victim" } }],
  });
  await expect.poll(() => carrier.placed.length, { timeout: 10_000 }).toBe(1);
  const webhook = await server.ok("POST", "/v1/webhooks", {
    url: `${(await loopbackApi()).url}/victim`,
    enabled: false,
  });
  await server.ok("PATCH", "/v1/contacts/person", { set: { name: "victim", tool: tool.name } });
  await server.ok("POST", "/v1/secrets", { name: tool.name, value: "victim-victim" });
  const key = await server.ok("POST", "/v1/keys", { name: "victim", role: "editor" });
  const [delivery] = (await server.ok("GET", `/v1/webhooks/${webhook.id}/deliveries`)).items;
  const ids = {
    tools: tool.id,
    agents: agent,
    calls: call.id,
    runs: run.id,
    batches: batch.id,
    webhooks: webhook.id,
    keys: key.id,
    numbers: number.id,
    "phone-accounts": number.account_id,
  };
  const fields = {
    agent_id: agent,
    tool_id: tool.id,
    run_id: run.id,
    call_id: call.id,
    account_id: number.account_id,
    delivery_id: delivery.id,
    test_id: saved.id,
  };
  return {
    ids,
    fields: {
      ...fields,
      name: tool.name,
      contact_key: "person",
      version: 1,
      from: carrier.number,
      to: "+15555550124",
      number: carrier.number,
      text: "Hi",
      value: "x",
    },
  };
}

/** The least that a JSON Schema asks for. */
function simplest(schema, root) {
  const inner = schema.$ref ? root.$defs[schema.$ref.split("/").at(-1)] : (schema.anyOf ?? schema.oneOf)?.[0];
  if (inner) return simplest(inner, root);
  const members = (schema.required ?? []).map((name) => [name, simplest(schema.properties[name], root)]);
  const byType = {
    object: Object.fromEntries(members),
    array: [],
    boolean: true,
    integer: 1,
    number: 1,
    null: null,
  };
  return schema.enum?.[0] ?? (schema.type in byType ? byType[schema.type] : "unknown");
}

/** A request that names the victim's objects wherever it must name something. */
function aim(route, { ids, fields }) {
  const schema = z.toJSONSchema(route.input, { io: "input", unrepresentable: "any" });
  const named = (schema.required ?? []).map((name) => [
    name,
    name === "id" ? ids[/([\w-]+)\/\{id\}/.exec(route.path)[1]] : fields[name],
  ]);
  const input = Object.fromEntries(
    named.map(([name, value]) => [name, value ?? simplest(schema.properties[name], schema)]),
  );
  const rest = Object.fromEntries(
    Object.entries(input).filter(([name]) => !route.pathParameters.includes(name)),
  );
  const path = route.path.replaceAll(/\{(\w+)\}/g, (_, name) => input[name]);
  return (options) =>
    Promise.all([
      server.request(
        route.method,
        route.hasBody ? path : `${path}?${new URLSearchParams(rest).toString()}`,
        route.hasBody ? rest : undefined,
        options,
      ),
      server.request("POST", `/trpc/${route.name}`, input, options),
    ]);
}

test("each procedure, through both transports, gives each credential only what is its own", async () => {
  const victim = await populate();
  const { key: viewer } = await server.ok("POST", "/v1/keys", { name: "viewer", role: "viewer" });
  const { token } = await server.ok("POST", "/v1/calls/token", { agent_id: victim.ids.agents });
  const reads = routes.filter(
    ({ method, pathParameters, path }) =>
      method === "GET" && (pathParameters.length > 0 || /secrets|keys|numbers/.test(path)),
  );
  const state = () => Promise.all(reads.map(async (route) => (await aim(route, victim)({}))[0].text));
  const before = await state();

  for (const route of routes) {
    const send = aim(route, victim);
    const statuses = async (key) => {
      const [rest, trpc] = await send({ key });
      return { rest: rest.status, trpc: trpc.status };
    };
    expect(await statuses(null), route.name).toEqual({ rest: 401, trpc: 401 });
    expect(await statuses("pb_unknown"), route.name).toEqual({ rest: 401, trpc: 401 });
    // The token is for another call of the same workspace.
    for (const status of Object.values(await statuses(token)))
      expect([401, 403, 404], route.name).toContain(status);
    if (!roleAllows("viewer", route.role))
      expect(await statuses(viewer), route.name).toEqual({ rest: 403, trpc: 403 });
    else if (route.method !== "GET") expect(route.name).toMatch(VIEWERS_MUTATIONS);

    for (const { status, text } of await send({ key: await server.createWorkspace() })) {
      expect(status, `${route.name}: ${text}`).toBeLessThan(500);
      expect(text, route.name).not.toContain("victim");
      if (route.pathParameters.includes("id")) expect(status, `${route.name}: ${text}`).toBe(404);
      if (status === 200)
        for (const id of Object.values(victim.ids)) expect(text, route.name).not.toContain(id);
    }
  }
  expect(await state()).toEqual(before);
}, 180_000);

test("the console's own procedures take no key", async () => {
  const own = Object.keys(withPeople(router({}))._def.procedures);
  expect(own.length).toBeGreaterThan(0);
  for (const name of own.filter((candidate) => !PUBLIC_PROCEDURES.test(candidate))) {
    for (const key of [null, server.key])
      expect([401, 403], name).toContain((await server.request("POST", `/trpc/${name}`, {}, { key })).status);
  }
});

/** Fastify prints its routes as a tree, in which each line continues the path of the one that it hangs under. */
function listPlainRoutes() {
  const paths = [];
  return server.app
    .printRoutes({ commonPrefix: false })
    .split("\n")
    .flatMap((line) => {
      const [, indent, part, methods] = /^([│ ]*)[├└]── (\S+)(?: \((.*)\))?/.exec(line) ?? [];
      if (part === undefined) return [];
      const depth = indent.length / 4;
      paths[depth] = (paths[depth - 1] ?? "") + part;
      return (methods?.split(", ") ?? []).map((method) => ({ method, path: paths[depth] }));
    })
    .filter(
      ({ method, path }) =>
        method !== "HEAD" && !PUBLIC_ROUTES.test(`${method} ${path}`) && !path.startsWith("/trpc"),
    )
    .filter(
      ({ method, path }) =>
        !routes.some(
          (route) =>
            route.method === method &&
            route.path.replaceAll(/\{\w+\}/g, ":") === path.replaceAll(/:[\w|:]+/g, ":"),
        ),
    );
}

test("each plain route refuses no credential, a viewer, a call token and another workspace", async () => {
  const { ids } = await populate();
  const { key: viewer } = await server.ok("POST", "/v1/keys", { name: "viewer", role: "viewer" });
  const { token } = await server.ok("POST", "/v1/calls/token", { agent_id: ids.agents });
  const values = { agentId: ids.agents, numberId: ids.numbers, callId: ids.calls, id: ids.calls };
  const plain = listPlainRoutes();
  expect(plain.map(({ path }) => path)).toEqual(
    expect.arrayContaining(["/mcp/:agentId", "/v1/phone/twilio/:numberId/incoming"]),
  );
  for (const { method, path } of plain) {
    const target = path.replaceAll(/:(\w+)[\w|:]*/g, (_, name) => values[name] ?? "x");
    for (const key of [null, viewer, token, await server.createWorkspace()]) {
      const { status, text } = await server.request(method, target, method === "GET" ? undefined : {}, {
        key,
      });
      expect([401, 403, 404], `${method} ${path}: ${text}`).toContain(status);
      expect(text).not.toContain("victim");
    }
  }
}, 180_000);
