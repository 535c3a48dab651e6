import type { LiveCall } from "@patchbay/calls";
import type { OutputOf } from "@patchbay/definitions";
import twilio from "twilio";
import type { ChannelsContext } from "../channels-context.ts";

export const TWILIO_PATH = "/v1/phone/twilio";

/** Where Twilio reports about a number or, with `callId`, about one of its calls. */
export function webhookUrl(
  context: ChannelsContext,
  { numberId, callId }: { numberId: string; callId?: string },
  event: string,
): string {
  return `${context.publicUrl()}${TWILIO_PATH}/${numberId}${callId === undefined ? "" : `/calls/${callId}`}/${event}`;
}

/** Connects the call's speech to our socket. `parameters` come back in the socket's first message. */
export function relayTwiml(
  context: ChannelsContext,
  { numberId, call }: { numberId: string; call: LiveCall },
  parameters: Record<string, string> = {},
): string {
  const about = { numberId, callId: call.id };
  const { language = "en-US", carrier } = call.assignment.agent.config.voice ?? {};
  const response = new twilio.twiml.VoiceResponse();
  const relay = response.connect({ action: webhookUrl(context, about, "relay-ended") }).conversationRelay({
    url: webhookUrl(context, about, "relay").replace(/^http/, "ws"),
    language,
    dtmfDetection: true,
    ...(carrier?.tts_provider && { ttsProvider: carrier.tts_provider }),
    ...(carrier?.voice && { voice: carrier.voice }),
  });
  for (const [name, value] of Object.entries(parameters)) relay.parameter({ name, value });
  return response.toString();
}

export function transferTwiml(
  context: ChannelsContext,
  about: { numberId: string; callId: string },
  transfer: Omit<OutputOf<"transfer">, "kind">,
): string {
  const response = new twilio.twiml.VoiceResponse();
  const action = webhookUrl(context, about, `transfer-ended/${transfer.on_failure}`);
  // Twilio takes whole seconds, from 5.
  response.dial({ action, timeout: Math.max(5, Math.ceil(transfer.ringing_timeout)) }, transfer.destination);
  return response.toString();
}

export function hangUpTwiml(): string {
  const response = new twilio.twiml.VoiceResponse();
  response.hangup();
  return response.toString();
}

/** The caller hears a busy signal, and is not billed. */
export function rejectTwiml(): string {
  const response = new twilio.twiml.VoiceResponse();
  response.reject({ reason: "busy" });
  return response.toString();
}
