import { Patchbay } from "@patchbay/sdk";

const patchbay = new Patchbay();
const model = { provider: "openai", name: "gpt-4.1-mini", api_key: "{{secrets.OPENAI_API_KEY}}" } as const;

const billing = await patchbay.agents.create({
  name: "Billing",
  config: { model, greeting: 'Billing here. I have account {{userdata.account ?? "unknown"}} open.' },
});
await patchbay.agents.publish(billing.id);

const reception = await patchbay.agents.create({
  name: "Reception",
  config: { model, handoffs: [{ name: "to_billing", agent_id: billing.id, description: "For invoices." }] },
});
await patchbay.agents.publish(reception.id);

const chat = await patchbay.conversations.create({ agent_id: reception.id, userdata: { account: "AC-3" } });
const turn = await patchbay.calls.sendMessage(chat.id, { text: "My invoice is wrong." });
for (const item of turn.items)
  console.log(item.type === "message" ? `${item.role}: ${item.text}` : item.type);
