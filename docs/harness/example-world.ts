import { startLoopbackApi, type LoopbackApi, type ReplyFunction } from "@patchbay/testing/start-loopback-api";
import { startScriptedModel, type Step } from "@patchbay/testing/start-scripted-model";
import { testCertificates } from "@patchbay/testing/test-certificates";
import { createTestClient, type TestClient } from "@patchbay/testing/test-client";
import type { TestServer } from "@patchbay/testing/test-server";

/** The default export of a folder's `setup.ts`: what stands in for the world that its examples call. */
export interface ExampleSetup {
  /** By host name. Each is served over TLS on loopback. */
  hosts?: Record<string, ReplyFunction>;
  /** What `api.openai.com` answers, in order. */
  model?: Step[];
  /** What it answers after those, as for a summary that may or may not be written in time. */
  modelRest?: Step;
  secrets?: Record<string, string>;
  /** More variables for the scripts. */
  environment?: Record<string, string>;
  /** Asserts what the stand-ins received, after the last example. */
  verify?: (received: Record<string, LoopbackApi["requests"]>) => void;
}

export interface ExampleWorld {
  url: string;
  client: TestClient;
  environment: Record<string, string>;
  /** Throws if the stand-ins were not used as the setup says. */
  close(): Promise<void>;
}

/** A workspace of its own, in which the setup's hosts are the only ones that exist. */
export async function createWorld(server: TestServer, setup: ExampleSetup): Promise<ExampleWorld> {
  const { accounts, catalog } = server.services;
  const { id, key } = await accounts.workspaces.create({ name: "Examples" });
  const model =
    setup.model && (await startScriptedModel(setup.model, { provider: "openai", rest: setup.modelRest }));
  const hosts = { ...setup.hosts, ...(model && { "api.openai.com": forwardTo(model.url) }) };
  const { ca, ...tls } = await testCertificates("example.com", ...Object.keys(hosts));
  const apis = await Promise.all(
    Object.entries(hosts).map(async ([host, reply]) => ({
      host,
      api: await startLoopbackApi(reply, { tls }),
    })),
  );
  const aliases = Object.fromEntries(
    apis.map(({ host, api }) => [host, { address: "127.0.0.1", port: api.port }]),
  );
  server.guards.grant(id, { aliases, ca, resolve: async () => [] });
  for (const [name, value] of Object.entries(setup.secrets ?? {}))
    await catalog.secrets.put(id, { name, value });

  return {
    url: server.url,
    client: createTestClient(() => server.url, key),
    environment: { PATCHBAY_URL: server.url, PATCHBAY_API_KEY: key, ...setup.environment },
    async close() {
      await Promise.all([model?.close(), ...apis.map(({ api }) => api.close())]);
      model?.verify();
      setup.verify?.(Object.fromEntries(apis.map(({ host, api }) => [host, api.requests])));
    },
  };
}

function forwardTo(origin: string): ReplyFunction {
  return async ({ url, text, headers }, response) => {
    const answer = await fetch(origin + url, {
      method: "POST",
      body: text,
      headers: { authorization: headers.authorization ?? "" },
    });
    response
      .writeHead(answer.status, { "content-type": answer.headers.get("content-type") ?? "" })
      .end(await answer.text());
  };
}
