import { readFile } from "node:fs/promises";
import { setTimeout } from "node:timers/promises";
import { Patchbay } from "@patchbay/sdk";

const patchbay = new Patchbay();
const { items: agents } = await patchbay.agents.list({ name: "Reminders" });

const { id } = await patchbay.batches.create({
  agent_id: agents[0]!.id,
  from: "+15555550100",
  csv: await readFile("lists/patients.csv", "utf8"),
  default_country: "GB",
  concurrency: 10,
});

while ((await patchbay.batches.get(id)).status === "running") await setTimeout(500);
for await (const { to, status, userdata } of patchbay.batches.listRecipients(id))
  console.log(to, status, userdata);
