import {
  checkCallToken,
  endCall,
  ignoreErasure,
  limitPage,
  type LiveCall,
  type TokenClaims,
} from "@patchbay/calls";
import { PatchbayError } from "@patchbay/definitions";
import { claimConnection, createId, isNewestConnection } from "@patchbay/persistence";
import type { RawData, WebSocket } from "ws";
import type { ChannelsContext } from "../channels-context.ts";
import { PageConnection, sayEnded } from "./page-connection.ts";
import { PageSocket, readMessage, type Incoming } from "./page-socket.ts";

const JOIN_TIMEOUT_MS = 10_000;
const HEARTBEAT_MS = 8000;
const RESUME_WINDOW_MS = 20_000;
/** The close codes of a page that left on purpose: normal, going away, and none given. */
const LEFT_CODES = new Set([1000, 1001, 1005]);

interface Visit {
  id: string;
  claims: TokenClaims;
  socket: WebSocket;
  page: PageSocket;
  /** With the close code. */
  closed: Promise<number>;
}

/** Admits pages to their calls, one socket to a call, and ends the calls whose page does not come back. */
export class PageSockets {
  readonly #context: ChannelsContext;
  /** By call, what sends its present socket away. */
  readonly #present = new Map<string, () => void>();
  readonly #absences = new Set<NodeJS.Timeout>();
  #isClosed = false;

  constructor(context: ChannelsContext) {
    this.#context = context;
  }

  accept(socket: WebSocket, callId: string): void {
    const page = new PageSocket(socket);
    const noToken = new PatchbayError(
      "UNAUTHORIZED",
      'The first message must be {"type": "join", "token": …}.',
    );
    const deadline = setTimeout(() => page.refuse(noToken), JOIN_TIMEOUT_MS);
    const closed = new Promise<number>((resolve) => socket.once("close", resolve)).finally(() =>
      clearTimeout(deadline),
    );
    const join = async (data: RawData, isBinary: boolean): Promise<void> => {
      clearTimeout(deadline);
      const message = readMessage(data, isBinary);
      if (message.type !== "join") throw noToken;
      const claims = checkCallToken(this.#context.catalog.vault, message.token, callId);
      limitPage(callId, "requests");
      const tooEarly = (): void =>
        page.send({
          type: "problem",
          code: "BAD_REQUEST",
          message: 'Wait for "joined" before you send more.',
        });
      socket.once("message", tooEarly);
      const visit = { id: createId("connection"), claims, socket, page, closed };
      await this.#context.liveCalls.use(claims, (call) => this.#serve(call, visit));
    };
    socket.once("message", (data, isBinary) => {
      const served = join(data, isBinary).catch((error: unknown) => {
        if (error instanceof PatchbayError) return page.refuse(error);
        socket.terminate();
        throw error;
      });
      this.#context.detach(served);
    });
  }

  /** Calls stay open, since their pages may join another server, or this one after its restart. */
  close(): void {
    this.#isClosed = true;
    for (const timer of this.#absences) clearTimeout(timer);
  }

  async #serve(call: LiveCall, visit: Visit): Promise<void> {
    const context = this.#context;
    const { socket, page } = visit;
    await context.liveCalls.refresh(call);
    if (!call.isOpen) return sayEnded(context, call, page);
    await claimConnection(context.database, call.id, visit.id);
    await context.liveCalls.items(call);

    this.#present.get(call.id)?.();
    const connection = new PageConnection(context, call, page);
    const replace = (): void => {
      page.refuse(new PatchbayError("CONFLICT", "The call was joined from somewhere else."));
      connection.close();
    };
    this.#present.set(call.id, replace);
    socket.removeAllListeners("message").on("message", (data, isBinary) => {
      if (page.isOpen) this.#receive(visit, connection, () => readMessage(data, isBinary));
    });
    const heartbeat = this.#beat(call, visit, replace);
    connection.open();

    const code = await visit.closed;
    clearInterval(heartbeat);
    connection.close();
    if (this.#present.get(call.id) === replace) this.#present.delete(call.id);
    if (call.isOpen) this.#awaitReturn(visit, LEFT_CODES.has(code) ? "caller_hangup" : "connection_lost");
  }

  /** A bad message is refused and the socket stays. A flood closes it. */
  #receive({ claims, page }: Visit, connection: PageConnection, read: () => Incoming): void {
    const label = connection.takeLabel();
    let isAllowed = false;
    try {
      limitPage(claims.id, "socket messages");
      isAllowed = true;
      connection.receive(read(), label);
    } catch (error) {
      if (!(error instanceof PatchbayError)) return this.#context.onError(error);
      if (!isAllowed) return page.refuse(error);
      page.send({ type: "problem", code: error.code, message: error.message });
      if (label !== undefined) page.send({ type: "ack", id: label });
    }
  }

  /** Finds a network that went silent, a token that expired, and a page that moved to another server. */
  #beat(call: LiveCall, { id, claims, socket, page }: Visit, replace: () => void): NodeJS.Timeout {
    const context = this.#context;
    let hasAnswered = true;
    socket.on("pong", () => (hasAnswered = true));
    const check = async (): Promise<void> => {
      if (!(await isNewestConnection(context.database, call.id, id))) replace();
      else if (call.isOpen && claims.expiresAt <= Date.now())
        await endCall(context, call, { reason: "token_expired" });
    };
    return setInterval(() => {
      if (!hasAnswered) return socket.terminate();
      hasAnswered = false;
      socket.ping();
      // A page's script never sees a ping.
      page.send({ type: "heartbeat" });
      context.detach(check().catch(ignoreErasure));
    }, HEARTBEAT_MS);
  }

  #awaitReturn({ id, claims }: Visit, reason: string): void {
    if (this.#isClosed) return;
    const context = this.#context;
    const endIfAbsent = async (): Promise<void> => {
      if (await isNewestConnection(context.database, claims.id, id))
        await context.liveCalls.use(claims, (call) => endCall(context, call, { reason }));
    };
    const timer = setTimeout(() => {
      this.#absences.delete(timer);
      context.detach(endIfAbsent().catch(ignoreErasure));
    }, context.resumeWindowMs ?? RESUME_WINDOW_MS).unref();
    this.#absences.add(timer);
  }
}
