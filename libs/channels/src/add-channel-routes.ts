import websocket from "@fastify/websocket";
import { MAX_REQUEST_BYTES } from "@patchbay/definitions";
import type { FastifyInstance } from "fastify";
import type { ChannelsContext } from "./channels-context.ts";
import { addTwilioRoutes } from "./phone/twilio-routes.ts";
import { addWebRoutes } from "./web/web-routes.ts";

const GOING_AWAY = 1001;
/** A peer whose network is gone never answers, and must not hold up a restart. */
const GOODBYE_MS = 1000;

/** The routes whose shape another party dictates. Each channel has a scope of its own, and so its own body parser. */
export async function addChannelRoutes(app: FastifyInstance, context: ChannelsContext): Promise<void> {
  await app.register(websocket, {
    options: { maxPayload: MAX_REQUEST_BYTES },
    async preClose() {
      for (const socket of app.websocketServer.clients) {
        socket.close(GOING_AWAY);
        setTimeout(() => socket.terminate(), GOODBYE_MS).unref();
      }
    },
  });
  await app.register(async (scope) => addTwilioRoutes(scope, context));
  addWebRoutes(app, context);
}
