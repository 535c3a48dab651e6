import { Patchbay } from "@patchbay/sdk";

const patchbay = new Patchbay();

const agent = await patchbay.agents.create({
  name: "Reminders",
  config: {
    greeting: 'Hello {{userdata.first_name ?? "there"}}, this is Riverside Clinic.',
    model: { provider: "openai", name: "gpt-4.1-mini", api_key: "{{secrets.OPENAI_API_KEY}}" },
  },
});
await patchbay.agents.publish(agent.id);

const account = await patchbay.phoneAccounts.connect({
  account_sid: process.env.TWILIO_ACCOUNT_SID!,
  auth_token: "{{secrets.TWILIO_AUTH_TOKEN}}",
});
// From here on, the agent answers this number.
await patchbay.numbers.put({ number: "+15555550100", account_id: account.id, agent_id: agent.id });

const call = await patchbay.calls.createOutbound({
  agent_id: agent.id,
  from: "+15555550100",
  to: "+15555550123",
  userdata: { first_name: "Maya" },
});
console.log(call.channel, call.contact_key);
