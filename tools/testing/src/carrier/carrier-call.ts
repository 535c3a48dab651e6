import { EventEmitter, once } from "node:events";
import { XMLParser } from "fast-xml-parser";
import twilio from "twilio";
import { WebSocket } from "ws";

interface Twiml {
  Connect?: {
    action: string;
    ConversationRelay: { url: string; language: string; Parameter?: { name: string; value: string }[] };
  };
  Dial?: { action: string; timeout: string; "#text": string };
}

export interface CallDetails {
  sid: string;
  from: string;
  to: string;
  statusUrl: string;
  authToken: string;
}

const xml = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: "",
  parseTagValue: false,
  isArray: (name) => name === "Parameter",
});

/** One call as Twilio runs it, from its documented webhooks, TwiML and ConversationRelay messages. A test plays the person. */
export class CarrierCall {
  readonly details: CallDetails;
  status = "ringing";
  /** All that the server has sent over its sockets. */
  readonly received: { type: string; token?: string; last?: boolean; interruptible?: boolean }[] = [];
  /** The transfer that is ringing. */
  dialling: Twiml["Dial"];
  readonly #events = new EventEmitter();
  readonly #lines: string[] = [];
  #socket: WebSocket | undefined;
  #actionUrl = "";

  constructor(details: CallDetails) {
    this.details = details;
  }

  async execute(twiml: string): Promise<void> {
    const { Connect, Dial } = (xml.parse(twiml) as { Response: Twiml }).Response;
    this.status = "in-progress";
    this.dialling = Dial;
    if (Connect) await this.#connect(Connect);
    else if (!Dial) await this.finish("completed");
    this.#events.emit("change");
  }

  /** Sends a signed webhook. Like Twilio, it does not try again. */
  async post(url: string, fields: Record<string, string> = {}): Promise<string> {
    const { sid, from, to, authToken } = this.details;
    const form = { CallSid: sid, From: from, To: to, CallStatus: this.status, ...fields };
    const headers = { "x-twilio-signature": twilio.getExpectedTwilioSignature(authToken, url, form) };
    const response = await fetch(url, { method: "POST", headers, body: new URLSearchParams(form) }).catch(
      () => undefined,
    );
    return response?.ok ? response.text() : "<Response/>";
  }

  say(voicePrompt: string): void {
    this.send({ type: "prompt", voicePrompt, lang: "en-US", last: true });
  }

  send(message: object): void {
    this.#socket?.send(JSON.stringify(message));
  }

  /** The next whole line that the agent says. */
  async hear(): Promise<string> {
    await this.until(() => this.#lines.length > 0);
    return this.#lines.shift() ?? "";
  }

  async until(condition: () => unknown): Promise<void> {
    while (!condition()) await once(this.#events, "change");
  }

  async endTransfer(DialCallStatus: string): Promise<void> {
    await this.execute(await this.post(this.dialling?.action ?? "", { DialCallStatus }));
  }

  async hangUp(): Promise<void> {
    this.status = "completed";
    this.#socket?.close(1000);
    await this.post(this.#actionUrl, { SessionStatus: "completed" });
    await this.finish("completed");
  }

  dropSocket(): void {
    this.#socket?.terminate();
  }

  async finish(status: string): Promise<void> {
    this.status = status;
    await this.post(this.details.statusUrl);
    this.#events.emit("change");
  }

  async #connect({
    action,
    ConversationRelay: { url, Parameter = [] },
  }: NonNullable<Twiml["Connect"]>): Promise<void> {
    const { sid, from, to, authToken } = this.details;
    const socket = new WebSocket(url, {
      headers: { "x-twilio-signature": twilio.getExpectedTwilioSignature(authToken, url, {}) },
    });
    [this.#socket, this.#actionUrl] = [socket, action];
    let line = "";
    let outcome: Record<string, string> = { SessionStatus: "failed" };
    socket.on("error", () => {});
    socket.on("message", (data: Buffer) => {
      const message = JSON.parse(data.toString()) as CarrierCall["received"][number] & {
        handoffData?: string;
      };
      this.received.push(message);
      line += message.token ?? "";
      if (message.last) {
        this.#lines.push(line);
        line = "";
      }
      if (message.type === "end") {
        outcome = {
          SessionStatus: "ended",
          ...(message.handoffData && { HandoffData: message.handoffData }),
        };
        socket.close(1000);
      }
      this.#events.emit("change");
    });
    socket.on("close", () => {
      if (this.status !== "completed") void this.post(action, outcome).then((twiml) => this.execute(twiml));
    });
    await new Promise((resolve) => socket.once("open", resolve).once("close", resolve));
    const customParameters = Object.fromEntries(Parameter.map(({ name, value }) => [name, value]));
    this.send({ type: "setup", sessionId: `VX${sid.slice(2)}`, callSid: sid, from, to, customParameters });
  }
}
