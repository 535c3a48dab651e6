// npm run store-data-set -- <name>
// At a release: stores a little of everything, with what the API says of it, for later versions to open.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { get, post, publish, say } from "@patchbay/testing/operations";
import { startServerProcess } from "@patchbay/testing/server-process";
import { startCarrier } from "@patchbay/testing/start-carrier";
import { startLoopbackApi } from "@patchbay/testing/start-loopback-api";
import { startScriptedModel } from "@patchbay/testing/start-scripted-model";
import { TestWorkspace } from "@patchbay/testing/test-workspace";

const [name] = process.argv.slice(2);
if (!name) throw new Error("Give the data set a name, such as the version.");
const folder = join("apps/server/src/tests/backups/stored", name);
mkdirSync(folder, { recursive: true });

// Made-up credentials, which open nothing but this data set.
const credentials = {
  PATCHBAY_MASTER_KEY: Buffer.alloc(32, "stored data set").toString("base64"),
  PATCHBAY_BOOTSTRAP_KEY: "the-api-key-of-the-stored-data-set",
};
const owner = { name: "Owner", email: "owner@example.com", password: "the password of the stored data set" };

const server = await startServerProcess(credentials);
const [api, carrier] = [await startLoopbackApi({ ref: "B-1", id: "9007199254740993" }), await startCarrier()];
const model = await startScriptedModel([{ text: "Sure.", toolCalls: [{ name: "book" }] }, "Booked."], {
  rest: "A summary.",
});
try {
  const workspace = new TestWorkspace(server);
  const read = (path: string): ReturnType<typeof server.ok> => server.ok("GET", path);
  const until = async (condition: () => unknown): Promise<void> => {
    for (let tries = 0; !(await condition()); tries++) {
      if (tries === 200) throw new Error("The server did not get there.");
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  };
  await until(() => /setup#/.test(server.output));
  await server.ok(
    "POST",
    "/trpc/account.setUp",
    { ...owner, token: /setup#([\w.-]+)/.exec(server.output)?.[1] },
    { key: null, headers: { "patchbay-workspace": "" } },
  );
  await server.ok("POST", "/v1/secrets", {
    name: "KEY",
    value: "the-secret-value",
    allowed_hosts: ["127.0.0.1"],
  });
  const webhook = await server.ok("POST", "/v1/webhooks", {
    url: "https://hooks.example.com",
    enabled: false,
  });

  const book = await workspace.tool([say("One moment."), post(api.url, {}, publish("ref", "userdata"))], {
    name: "book",
    once: true,
  });
  const fetchUrl = await workspace.tool([get("{{args.url}}", { headers: { "X-Key": "{{secrets.KEY}}" } })], {
    name: "fetch_url",
  });
  const agent = await workspace.agent({
    greeting: "Hi.",
    tools: [book.ref, fetchUrl.ref],
    model: model.config,
    conversation: { context: "summary" },
  });
  const chat = await workspace.chat(agent, { contact_key: "mei", userdata: { name: "Mei 美", nul: "\0" } });
  await chat.send("Book it");
  await chat.end({ summary: "Mei booked." });
  const open = await workspace.call(agent, { contact_key: "mei", userdata: { tier: "gold" } });
  const run = await open.run(book, {}, { tool_call_id: "stored" });
  await server.ok("POST", `/v1/runs/${run.id}/save-as-test`, {});

  carrier.onDial = (call) => void call.finish("busy");
  await carrier.install(server, null);
  const batch = await server.ok("POST", "/v1/calls/batches", {
    agent_id: agent,
    from: carrier.number,
    csv: "to,zip\n+15555550123,02138",
  });
  await until(async () => (await read(`/v1/calls/batches/${batch.id}`)).status === "completed");

  const paths = [
    "tools",
    "agents",
    "secrets",
    "keys",
    "calls",
    "contacts",
    "phone-accounts",
    "webhooks",
    "workspace/audit",
    "contacts/mei",
    "contacts/mei/history",
    `tools/${book.id}/versions/1`,
    `tools/${book.id}/tests`,
    `agents/${agent}/versions/1`,
    `calls/${chat.id}`,
    `calls/${open.id}`,
    `calls/batches/${batch.id}`,
    `calls/batches/${batch.id}/recipients`,
    `webhooks/${webhook.id}/deliveries`,
  ];
  const answers = Object.fromEntries(
    await Promise.all(paths.map(async (path) => [`/v1/${path}`, await read(`/v1/${path}`)])),
  );
  execFileSync(process.execPath, ["apps/server/dist/main.mjs", "backup", join(folder, "backup.gz")], {
    env: server.environment,
    stdio: "inherit",
  });
  writeFileSync(
    join(folder, "expected.json"),
    `${JSON.stringify({ credentials, owner, openCall: open.path, run, answers })}\n`,
  );
} finally {
  await Promise.all([server.close(), api.close(), carrier.close(), model.close()]);
}
