import type { ServerMessage } from "@patchbay/definitions";
import { ConflictError, ConnectionError } from "../errors.ts";
import { toError } from "../http/to-error.ts";
import { Transport } from "../http/transport.ts";
import type { JsonObject } from "../json-value.ts";
import { CallMedia } from "./call-media.ts";
import { CallSocket } from "./call-socket.ts";
import { CallStore } from "./call-store.ts";
import type { Line, RpcHandler, UserdataChanges, WebCallOptions, WebCallState } from "./web-call-types.ts";

/** A page's side of one web call. Nothing is opened before `join`. */
export class WebCall {
  readonly id: string;
  readonly #store = new CallStore();
  readonly #transport: Transport;
  readonly #socket: CallSocket;
  readonly #media: CallMedia;
  readonly #handlers: Map<string, RpcHandler>;
  readonly #wantsMicrophone: boolean;
  #joining: Promise<void> | undefined;
  /** An answer belongs to the connection that asked. */
  #drops = 0;
  /** The whole conversation comes before `joined`. It replaces ours, which may have lines that a dying server never stored. */
  #linesOnJoining: Line[] | undefined = [];

  constructor({ url, token, microphone = true, handlers = {} }: WebCallOptions) {
    const [, server, id] = /^ws(s?:\/\/.+)\/v1\/calls\/([^/]+)\/socket$/.exec(url) ?? [];
    if (!server || !id || !token)
      throw new TypeError("A WebCall needs the url and the token that POST /v1/calls/token gave.");
    this.id = id;
    this.#handlers = new Map(Object.entries(handlers));
    this.#wantsMicrophone = microphone;
    this.#transport = new Transport({
      url: `http${server}`,
      apiKey: token,
      fetch: (address, init) => fetch(address, init),
      maxRetries: 2,
      timeout: 180_000,
    });
    this.#socket = new CallSocket(
      { url, token },
      {
        onMessage: (message) => this.#receive(message),
        onClip: (clip, audio) => this.#media.play(clip, audio),
        onDrop: () => {
          this.#drops++;
          this.#linesOnJoining = [];
          this.#media.silence();
          if (this.state.status === "connected") this.#store.update({ status: "reconnecting", draft: "" });
        },
        onGiveUp: () =>
          this.#finish({
            endReason: "connection_lost",
            error: new ConnectionError(`No answer from ${url}.`, { code: "CONNECTION_FAILED" }),
          }),
      },
    );
    this.#media = new CallMedia(this.#socket, this.#store);
  }

  get state(): WebCallState {
    return this.#store.state;
  }

  /** Calls `listener` on every change of `state`, until the returned function is called. */
  subscribe(listener: (state: WebCallState) => void): () => void {
    return this.#store.subscribe(listener);
  }

  /** Like `subscribe`, for changes to the userdata alone. */
  onUserdata(listener: (userdata: JsonObject) => void): () => void {
    let known = this.state.userdata;
    return this.subscribe(({ userdata }) => {
      if (userdata !== known) listener((known = userdata));
    });
  }

  /** Answers the `frontend_rpc` operations with this method, until the returned function is called. */
  handle(method: string, handler: RpcHandler): () => void {
    this.#handlers.set(method, handler);
    return () => {
      if (this.#handlers.get(method) === handler) this.#handlers.delete(method);
    };
  }

  /** Call it from a click, which lets the page play sound. A refused microphone is a `state.error`, and typing still works. */
  join(): Promise<void> {
    return (this.#joining ??= new Promise((resolve, reject) => {
      this.#assertNotEnded();
      const unsubscribe = this.subscribe(({ status, error, agentHears }) => {
        if (status === "connecting") return;
        unsubscribe();
        if (status === "ended") return reject(error ?? endedError());
        if (this.#wantsMicrophone && agentHears)
          this.setMicrophone(true).catch((cause: unknown) => this.#store.report(cause));
        resolve();
      });
      this.#store.update({ status: "connecting" });
      this.#media.start();
      this.#socket.open();
    }));
  }

  /** Types a message, which interrupts the agent as speech does. */
  send(text: string): void {
    this.#assertNotEnded();
    this.#media.say(text);
  }

  async getUserdata(): Promise<JsonObject> {
    return (await this.#request<{ userdata: JsonObject }>("GET", "userdata")).userdata;
  }

  /** Works before `join` too. Rejects with a `ForbiddenError` for a key that the token may not write. */
  async patchUserdata(changes: UserdataChanges): Promise<JsonObject> {
    return (await this.#request<{ userdata: JsonObject }>("PATCH", "userdata", changes)).userdata;
  }

  setMicrophone(isOn: boolean): Promise<void> {
    return this.#media.setMicrophone(isOn);
  }

  /** Needs a token with `video: true`. Resolves with the stream, for a preview. */
  async setVideo(source: "camera" | "screen" | null): Promise<MediaStream | undefined> {
    if (source !== null) this.#assertNotEnded();
    return this.#media.setVideo(source);
  }

  /** Hangs up at once, and resolves when the contact record is written. */
  async end(): Promise<void> {
    this.leave();
    const call = await this.#request<{ close_reason: string; userdata: JsonObject }>("POST", "end");
    this.#store.update({ endReason: call.close_reason, userdata: call.userdata });
  }

  /** Disconnects without ending the call, which a new `WebCall` with the same token can resume within 20 seconds. */
  leave(): void {
    this.#finish({});
  }

  #receive(message: ServerMessage): void {
    switch (message.type) {
      case "joined": {
        const lines = this.#linesOnJoining?.filter(({ text }) => text !== "") ?? this.state.lines;
        this.#linesOnJoining = undefined;
        return this.#store.update({ status: "connected", agentHears: message.hears, lines });
      }
      case "delta":
        return this.#store.update({ draft: this.state.draft + message.text });
      case "line": {
        const { id, role, text, interrupted = false } = message.line;
        const line: Line = { id, role: role === "user" ? role : "assistant", text, interrupted };
        return this.#linesOnJoining ? void this.#linesOnJoining.push(line) : this.#store.putLine(line);
      }
      case "userdata":
        return this.#store.update({ userdata: message.userdata });
      case "clear":
        return this.#media.silence();
      case "rpc":
        return void this.#answer(message);
      case "problem":
        return this.#store.report(toError(JSON.stringify(message), {}));
      case "ended":
        return this.#finish({ endReason: message.reason });
      case "refused":
        return this.#finish({ error: toError(JSON.stringify(message), {}) });
      default:
        return;
    }
  }

  async #answer({ id, method, payload }: Extract<ServerMessage, { type: "rpc" }>): Promise<void> {
    const drops = this.#drops;
    try {
      const handler = this.#handlers.get(method);
      if (!handler) throw new Error(`the page has no handler for '${method}'`);
      const result = (await handler(payload)) ?? null;
      if (drops === this.#drops) this.#socket.send({ type: "rpc_result", id, result: result as never });
    } catch (error) {
      if (drops === this.#drops)
        this.#socket.send({
          type: "rpc_result",
          id,
          error: error instanceof Error ? error.message : String(error),
        });
    }
  }

  #request<Result>(method: "GET" | "PATCH" | "POST", what: string, input: object = {}): Promise<Result> {
    return this.#transport.json({
      method,
      path: `/v1/calls/${this.id}/${what}`,
      input: { ...input },
      options: {},
    });
  }

  #assertNotEnded(): void {
    if (this.state.status === "ended") throw endedError();
  }

  #finish(changes: Partial<WebCallState>): void {
    this.#socket.close();
    this.#media.stop();
    this.#store.update({ status: "ended", draft: "", userSpeaking: false, ...changes });
  }
}

function endedError(): ConflictError {
  return new ConflictError("The call has ended.", { code: "CONFLICT" });
}
