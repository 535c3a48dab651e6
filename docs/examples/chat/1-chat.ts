import { Patchbay } from "@patchbay/sdk";

const patchbay = new Patchbay();

const agent = await patchbay.agents.create({
  name: "Front desk",
  config: {
    prompt: "You answer questions about a clinic that opens at nine.",
    greeting: "Hello, how can I help?",
    model: { provider: "openai", name: "gpt-4.1-mini", api_key: "{{secrets.OPENAI_API_KEY}}" },
  },
});
await patchbay.agents.publish(agent.id);

const chat = await patchbay.conversations.create({ agent_id: agent.id });
console.log(chat.greeting);

for await (const event of patchbay.calls.sendMessage.stream(chat.id, { text: "When do you open?" })) {
  if (event.type === "delta") process.stdout.write(event.text);
}
