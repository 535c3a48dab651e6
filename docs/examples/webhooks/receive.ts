import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { Patchbay, verifyWebhook } from "@patchbay/sdk";

const patchbay = new Patchbay();
const { secret } = await patchbay.webhooks.create({
  url: "https://hooks.example.com",
  events: ["contact.updated"],
});

const server = createServer(async (request, response) => {
  const body = await text(request);
  const event = await verifyWebhook({ body, headers: request.headers, secret }).catch(() => undefined);
  response.writeHead(event ? 204 : 400, { connection: "close" }).end();
  if (event?.type !== "contact.updated") return;
  console.log(event.data.contact_key, event.data.userdata);
  server.close();
}).listen(Number(process.env.PORT), "127.0.0.1");

await patchbay.contacts.update("user_41", { set: { tier: "gold" } });
