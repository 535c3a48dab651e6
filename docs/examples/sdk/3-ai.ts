import { Patchbay } from "@patchbay/sdk";
import { patchbayTools } from "@patchbay/sdk/ai";
import { generateText, stepCountIs } from "ai";
import { model } from "./your/model.ts";

const patchbay = new Patchbay();
const [agent] = (await patchbay.agents.list({ name: "Shop" })).items;

const call = await patchbay.calls.create({ agent_id: agent!.id, contact_key: "jonas" });
const { text } = await generateText({
  model,
  system: call.prompt,
  prompt: "Where is my order, A-17?",
  tools: patchbayTools(patchbay, call),
  stopWhen: stepCountIs(5),
});
const ended = await patchbay.calls.end(call.id);

console.log(text, ended.contact_userdata);
