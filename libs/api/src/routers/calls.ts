import {
  endCallByRequest,
  endCallFromPage,
  getUserdataForPage,
  isShownToPage,
  limitPage,
  listCalls,
  listRunsOfCall,
  patchUserdataFromPage,
  getCall,
  getCallStats,
  getUserdata,
  patchUserdata,
  runToolCall,
  startExternalCall,
} from "@patchbay/calls";
import { placeCall, startWebCall } from "@patchbay/channels";
import {
  byIdSchema,
  callEndSchema,
  callFilterSchema,
  callSchema,
  callStatsSchema,
  callSummarySchema,
  callTokenSchema,
  externalCallStartSchema,
  idSchema,
  itemSchema,
  jsonObjectSchema,
  liveRunInputSchema,
  messageInputSchema,
  outputSchema,
  outboundCallSchema,
  pageInputSchema,
  pageSchema,
  runResultSchema,
  runSchema,
  startedCallSchema,
  statsInputSchema,
  turnSchema,
  userdataPatchSchema,
  webCallStartSchema,
} from "@patchbay/definitions";
import { sendMessage, type TurnEvent } from "@patchbay/dialogue";
import { z } from "zod";
import { route } from "../route.ts";
import { clientId } from "./client-id.ts";

const bagSchema = z.object({ userdata: jsonObjectSchema });

export const callsRouter = {
  create: route("POST /v1/calls", {
    summary: "Start a call in which your own agent does the talking",
    role: "editor",
  })
    .input(externalCallStartSchema)
    .output(startedCallSchema)
    .mutation(({ services, workspaceId }, input) => startExternalCall(services.calls, workspaceId, input)),

  createToken: route("POST /v1/calls/token", {
    summary: "Start a web call, and get the token with which a page joins it",
    role: "editor",
  })
    .input(webCallStartSchema)
    .output(callTokenSchema)
    .mutation(({ services, workspaceId }, input) => startWebCall(services.calls, workspaceId, input)),

  createOutbound: route("POST /v1/calls/outbound", { summary: "Place a phone call", role: "editor" })
    .input(outboundCallSchema)
    .output(callSummarySchema)
    .mutation(({ services, workspaceId }, input) => placeCall(services.calls, workspaceId, input)),

  list: route("GET /v1/calls", { summary: "List calls", role: "viewer" })
    .input(callFilterSchema.prefault({}))
    .output(pageSchema(callSummarySchema))
    .query(({ services, workspaceId }, input) => listCalls(services.calls, workspaceId, input)),

  stats: route("GET /v1/calls/stats", {
    summary: "Count the calls in which a model failed, by period",
    role: "viewer",
  })
    .input(statsInputSchema.prefault({}))
    .output(callStatsSchema)
    .query(({ services, workspaceId }, { range }) => getCallStats(services.calls, workspaceId, range)),

  get: route("GET /v1/calls/{id}", {
    summary: "Read a call, with its transcript and its newest runs",
    role: "viewer",
  })
    .input(byIdSchema)
    .output(callSchema)
    .query(({ services, workspaceId }, { id }) => getCall(services.calls, { workspaceId, id })),

  listRuns: route("GET /v1/calls/{id}/runs", {
    summary: "List a call's runs, with their traces",
    role: "viewer",
  })
    .input(byIdSchema.extend(pageInputSchema.shape))
    .output(pageSchema(runSchema))
    .query(({ services, workspaceId }, { id, ...page }) =>
      listRunsOfCall(services.calls, { workspaceId, id }, page),
    ),

  runTool: route("POST /v1/calls/{id}/tools/{name}", {
    summary: "Run one of the agent's tools in a call",
    role: "editor",
    streams: { output: outputSchema },
    confirmsKey: true,
    ownsIdempotency: true,
  })
    .input(
      byIdSchema.extend({ name: idSchema.describe("The name of the tool."), ...liveRunInputSchema.shape }),
    )
    .output(runResultSchema)
    .mutation(({ services, workspaceId, stream, idempotencyKey, unconfirmedKeyId }, input) => {
      return runToolCall(
        services.calls,
        { workspaceId, id: input.id },
        {
          name: input.name,
          arguments: input.arguments,
          toolCallId: clientId(input.tool_call_id, idempotencyKey),
          apiKeyId: unconfirmedKeyId,
          onOutput: stream && ((output) => stream.emit("output", output)),
        },
      );
    }),

  sendMessage: route("POST /v1/calls/{id}/messages", {
    summary: "Send what the person said, and get the agent's turn",
    role: "editor",
    streams: { delta: z.object({ text: z.string() }), item: itemSchema },
    takesCallToken: true,
    ownsIdempotency: true,
  })
    .input(byIdSchema.extend(messageInputSchema.shape))
    .output(turnSchema)
    .mutation(async ({ services, workspaceId, isPage, stream, idempotencyKey }, input) => {
      const messageId = clientId(input.message_id, idempotencyKey);
      if (isPage) limitPage(input.id, "messages");
      const emit = (event: TurnEvent): void => {
        if (event.type === "delta") stream?.emit("delta", { text: event.text });
        else if (!isPage || isShownToPage(event.item)) stream?.emit("item", event.item);
      };
      const turn = await sendMessage(
        services.calls,
        { workspaceId, id: input.id },
        { message: { text: input.text, messageId }, channel: { emit } },
      );
      return isPage ? { ...turn, items: turn.items.filter(isShownToPage) } : turn;
    }),

  getUserdata: route("GET /v1/calls/{id}/userdata", {
    summary: "Read a call's userdata",
    role: "viewer",
    takesCallToken: true,
  })
    .input(byIdSchema)
    .output(bagSchema)
    .query(async ({ services, workspaceId, isPage }, { id }) => ({
      userdata: await (isPage ? getUserdataForPage : getUserdata)(services.calls, { workspaceId, id }),
    })),

  updateUserdata: route("PATCH /v1/calls/{id}/userdata", {
    summary: "Set and unset keys of a call's userdata",
    takesCallToken: true,
    role: "editor",
  })
    .input(byIdSchema.extend(userdataPatchSchema.shape))
    .output(bagSchema)
    .mutation(async ({ services, workspaceId, isPage }, { id, ...patch }) => ({
      userdata: await (isPage ? patchUserdataFromPage : patchUserdata)(
        services.calls,
        { workspaceId, id },
        patch,
      ),
    })),

  end: route("POST /v1/calls/{id}/end", {
    summary: "End a call, and write its contact record",
    takesCallToken: true,
    role: "editor",
  })
    .input(byIdSchema.extend(callEndSchema.shape))
    .output(callSchema)
    .mutation(async ({ services, workspaceId, isPage, fileAnswerUnder }, { id, ...end }) => {
      const reference = { workspaceId, id };
      if (!isPage) return endCallByRequest(services.calls, reference, end);
      const call = await endCallFromPage(services.calls, reference, end);
      fileAnswerUnder?.(call.contactKey);
      return call.view;
    }),
};
