import { Patchbay } from "@patchbay/sdk";
import { chat } from "./site/page.ts";

const patchbay = new Patchbay();

const agent = await patchbay.agents.create({
  name: "Site assistant",
  config: {
    greeting: 'Hello {{userdata.nickname ?? "there"}}.',
    model: { provider: "openai", name: "gpt-4.1-mini", api_key: "{{secrets.OPENAI_API_KEY}}" },
  },
});
await patchbay.agents.publish(agent.id);

const { url, token } = await patchbay.calls.createToken({
  agent_id: agent.id,
  contact_key: "customer-42",
  userdata: { account_id: "A-42" },
  readable_keys: ["nickname"],
  writable_keys: ["nickname"],
});

// On a real site, these two are the answer to the page's request.
await chat({ url, token });
console.log((await patchbay.contacts.get("customer-42")).userdata);
