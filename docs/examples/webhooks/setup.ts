import { startLoopbackApi } from "@patchbay/testing/start-loopback-api";
import type { ExampleSetup } from "../../harness/example-world.ts";

const probe = await startLoopbackApi();
await probe.close();

// Stands in for the reader's reverse proxy.
export default {
  environment: { PORT: String(probe.port) },
  hosts: {
    async "hooks.example.com"({ text, headers }, response) {
      const signed = Object.entries(headers).filter(([name]) => name.startsWith("webhook-")) as [
        string,
        string,
      ][];
      const { status } = await fetch(probe.url, { method: "POST", body: text, headers: signed });
      response.writeHead(status).end();
    },
  },
} satisfies ExampleSetup;
