import { CallErasedError, ignoreErasure, type CallReference } from "@patchbay/calls";
import { operationSchemas, PatchbayError } from "@patchbay/definitions";
import { tryParseJson } from "@patchbay/json";
import { findCallId, findLine, type PhoneLine } from "@patchbay/persistence";
import type { FastifyInstance, FastifyRequest } from "fastify";
import twilio from "twilio";
import type { ChannelsContext } from "../channels-context.ts";
import { externalIdOf, FINAL_STATUSES, finishPhoneCall, receiveCall } from "./phone-calls.ts";
import { RelayCall } from "./relay-call.ts";
import { loadAuthToken } from "./twilio-api.ts";
import { hangUpTwiml, rejectTwiml, relayTwiml, transferTwiml, TWILIO_PATH } from "./twiml.ts";

type Form = Record<string, string | undefined>;
type TwilioRequest = FastifyRequest<{
  Params: { numberId: string; callId?: string; onFailure?: string };
  Body: Form | undefined;
}>;

interface Report {
  line: PhoneLine;
  /** For a URL that names a call. */
  call: CallReference;
  form: Form;
  onFailure: string | undefined;
}

/** Twilio's webhooks and sockets. Each names a number, whose account's token must have signed it. */
export function addTwilioRoutes(app: FastifyInstance, context: ChannelsContext): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("*", { parseAs: "string" }, async (_: FastifyRequest, body: string) =>
    Object.fromEntries(new URLSearchParams(body)),
  );

  const webhook = (
    path: string,
    answer: (context: ChannelsContext, report: Report) => Promise<string>,
  ): void => {
    app.post(`${TWILIO_PATH}/:numberId${path}`, async (request: TwilioRequest, reply) => {
      const twiml = await answer(context, await verify(context, request));
      return reply.type("text/xml").send(twiml);
    });
  };
  webhook("/incoming", onIncoming);
  webhook("/status", onInboundStatus);
  webhook("/calls/:callId/status", onStatus);
  webhook("/calls/:callId/relay-ended", onRelayEnded);
  webhook("/calls/:callId/transfer-ended/:onFailure", onTransferEnded);

  const verified = new WeakMap<object, Report>();
  app.get<{ Params: TwilioRequest["params"]; Body: undefined }>(
    `${TWILIO_PATH}/:numberId/calls/:callId/relay`,
    {
      websocket: true,
      preValidation: async (request) => void verified.set(request, await verify(context, request)),
    },
    (socket, request) => {
      const { line, call: reference } = verified.get(request) as Report;
      // Until the call is loaded, messages wait in the socket.
      socket.pause();
      const closed = new Promise<number>((resolve) => socket.once("close", resolve));
      const relaying = context.liveCalls.use(reference, async (call) => {
        await context.liveCalls.refresh(call);
        const relay = new RelayCall(context, socket, { line, call });
        socket.on("message", (data: Buffer) => relay.receive(data.toString())).resume();
        await relay.closed(await closed);
      });
      // A person may pick up after their contact was erased. Closing the socket hangs up.
      context.detach(relaying.catch(ignoreErasure).finally(() => socket.terminate()));
    },
  );
}

async function verify(context: ChannelsContext, request: TwilioRequest): Promise<Report> {
  const { numberId, callId = "", onFailure } = request.params;
  const form = request.body ?? {};
  const line = /^\w+$/.test(numberId + callId)
    ? await findLine(context.database, { id: numberId })
    : undefined;
  const token = line && (await loadAuthToken(context, line));
  const publicUrl =
    request.method === "GET" ? context.publicUrl().replace(/^http/, "ws") : context.publicUrl();
  const signature = String(request.headers["x-twilio-signature"] ?? "");
  if (!line || !token || !twilio.validateRequest(token.value, signature, publicUrl + request.url, form)) {
    throw new PatchbayError(
      "FORBIDDEN",
      "The X-Twilio-Signature does not match. Check the number, its auth token and PATCHBAY_PUBLIC_URL.",
    );
  }
  return { line, form, onFailure, call: { workspaceId: line.workspaceId, id: callId } };
}

async function onIncoming(context: ChannelsContext, { line, form }: Report): Promise<string> {
  if (line.agent_id === null || !/^\w+$/.test(form.CallSid ?? "")) return rejectTwiml();
  const call = await receiveCall(
    context,
    { ...line, agent_id: line.agent_id },
    { sid: form.CallSid ?? "", from: form.From ?? "" },
  );
  return relayUnlessEnded(context, { line, call });
}

async function onInboundStatus(context: ChannelsContext, report: Report): Promise<string> {
  const { workspaceId } = report.line;
  const id = await findCallId(
    context.database,
    workspaceId,
    externalIdOf(encodeURIComponent(report.form.CallSid ?? "")),
  );
  return id === undefined ? "<Response/>" : onStatus(context, { ...report, call: { workspaceId, id } });
}

async function onStatus(context: ChannelsContext, { call, form }: Report): Promise<string> {
  const reason = FINAL_STATUSES.get(form.CallStatus ?? "");
  if (reason !== undefined) await finishPhoneCall(context, call, { reason });
  return "<Response/>";
}

/** A transfer has to leave the relay: its details come back here, signed, as the `HandoffData` of our `end`. */
async function onRelayEnded(context: ChannelsContext, { line, call, form }: Report): Promise<string> {
  const transfer = operationSchemas.transfer.shape.config.safeParse(
    tryParseJson(form.HandoffData ?? ""),
  ).data;
  if (transfer && form.CallStatus !== "completed")
    return transferTwiml(context, { numberId: line.id, callId: call.id }, transfer);
  await finishPhoneCall(context, call, {
    reason: form.SessionStatus === "failed" ? "connection_lost" : "caller_hangup",
  });
  return hangUpTwiml();
}

async function onTransferEnded(
  context: ChannelsContext,
  { line, call, form, onFailure }: Report,
): Promise<string> {
  const { DialCallStatus: outcome = "failed", CallStatus } = form;
  const wentThrough = outcome === "completed" || outcome === "answered";
  if (!wentThrough && CallStatus !== "completed" && onFailure === "continue")
    return relayUnlessEnded(context, { line, call }, { transfer_failed: outcome });
  await finishPhoneCall(context, call, {
    reason: wentThrough ? "transferred" : CallStatus === "completed" ? "caller_hangup" : "transfer_failed",
  });
  return hangUpTwiml();
}

async function relayUnlessEnded(
  context: ChannelsContext,
  { line, call: reference }: Pick<Report, "line" | "call">,
  parameters?: Record<string, string>,
): Promise<string> {
  try {
    return await context.liveCalls.use(reference, async (call) =>
      call.isOpen ? relayTwiml(context, { numberId: line.id, call }, parameters) : hangUpTwiml(),
    );
  } catch (error) {
    if (error instanceof CallErasedError) return hangUpTwiml();
    throw error;
  }
}
