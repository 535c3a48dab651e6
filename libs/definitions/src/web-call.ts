import type { JsonObject, JsonValue } from "@patchbay/json";
import { z } from "zod";
import { callStartSchema, messageInputSchema, type ItemOf } from "./call.ts";
import { idSchema, jsonValueSchema } from "./common-schemas.ts";
import { userdataKeySchema } from "./userdata.ts";

const keysSchema = z.array(userdataKeySchema).max(1000);

const pageRightsSchema = z.object({
  readable_keys: keysSchema
    .optional()
    .describe(
      "The only keys that the page can read. By default: those that this request seeds, and those that the page writes.",
    ),
  writable_keys: keysSchema
    .default([])
    .describe(
      "Keys that the page may write whoever else uses them, and the only ones that it can write to the contact record.",
    ),
  video: z.boolean().default(false).describe("Lets the page show the model its camera or screen."),
});
export type PageRights = z.output<typeof pageRightsSchema>;

export const webCallStartSchema = callStartSchema.extend(pageRightsSchema.shape);
export type WebCallStart = z.output<typeof webCallStartSchema>;

export const callTokenSchema = z.object({
  id: z.string().describe("The call."),
  token: z.string().describe("A bearer credential for this call alone. Keep it out of URLs."),
  url: z.string().describe("The call's WebSocket."),
  expires_at: z.string(),
});
export type CallToken = z.output<typeof callTokenSchema>;

/** The text messages that a page sends on its socket. A binary message is one utterance, as a WAV file. */
export const pageMessageSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("join"), token: z.string() }),
  /** Names the next message, a text or an utterance, which is then heard once however often it is sent. */
  z.object({ type: z.literal("label"), id: idSchema }),
  z.object({ type: z.literal("text"), text: messageInputSchema.shape.text }),
  /** The person speaks or types, and `progress` of this clip has played. */
  z.object({
    type: z.literal("cut_in"),
    clip: z.int().optional(),
    progress: z.number().min(0).max(1).default(0),
  }),
  z.object({ type: z.literal("played"), clip: z.int() }),
  /** Null once the page stops sharing. */
  z.object({
    type: z.literal("frame"),
    jpeg: z.base64().startsWith("/9j/", "A frame must be a JPEG.").nullable(),
  }),
  z.object({
    type: z.literal("rpc_result"),
    id: z.int(),
    result: jsonValueSchema.optional(),
    error: z.string().optional(),
  }),
]);
export type PageMessage = z.input<typeof pageMessageSchema>;

/** The text messages that a page gets. A binary message is the audio of the `clip` just before it. */
export type ServerMessage =
  | { type: "joined"; hears: boolean; video: boolean }
  | { type: "heartbeat" }
  /** The message with this label need not be sent again: it is stored, had no words, or got a `problem`. */
  | { type: "ack"; id: string }
  | { type: "delta"; text: string }
  /** A new line, or a known one that was cut short. */
  | { type: "line"; line: ItemOf<"message"> }
  | { type: "userdata"; userdata: JsonObject }
  | { type: "clip"; clip: number }
  /** Stop playing, and drop the clips that wait. */
  | { type: "clear" }
  | { type: "rpc"; id: number; method: string; payload: JsonValue }
  /** The call goes on. */
  | { type: "problem"; code: string; message: string }
  /** The last message. The page must not reconnect. */
  | { type: "ended"; reason: string }
  | { type: "refused"; code: string; message: string };
