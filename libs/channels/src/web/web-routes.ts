import type { FastifyInstance } from "fastify";
import type { ChannelsContext } from "../channels-context.ts";
import { PageSockets } from "./page-sockets.ts";

/** Any origin may open the socket: it takes no cookie, and does nothing until its first message has brought the token. */
export function addWebRoutes(app: FastifyInstance, context: ChannelsContext): void {
  const sockets = new PageSockets(context);
  app.get<{ Params: { id: string } }>("/v1/calls/:id/socket", { websocket: true }, (socket, { params }) =>
    sockets.accept(socket, params.id),
  );
  app.addHook("onClose", async () => sockets.close());
}
