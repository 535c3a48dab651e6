import { Patchbay } from "@patchbay/sdk";

const patchbay = new Patchbay();

const agent = await patchbay.agents.create({
  name: "Front desk",
  config: {
    greeting: 'Hello {{userdata.name ?? "there"}}.',
    conversation: { context: "summary", transient_keys: ["verified"] },
  },
});
await patchbay.agents.publish(agent.id);

const first = await patchbay.calls.create({ agent_id: agent.id, contact_key: "user_41" });
console.log(first.greeting);
await patchbay.calls.updateUserdata(first.id, { set: { name: "Mei", verified: true } });
await patchbay.calls.end(first.id, { summary: "Mei asked about opening hours." });

const second = await patchbay.calls.create({ agent_id: agent.id, contact_key: "user_41" });
console.log(second.greeting, second.userdata, second.history[0]?.text);

for await (const change of patchbay.contacts.listHistory("user_41")) {
  console.log(change.kind, change.key, change.new_value, "from", change.origin);
}
