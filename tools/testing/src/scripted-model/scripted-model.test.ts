import { createAnthropic } from "@ai-sdk/anthropic";
import { createGoogleGenerativeAI } from "@ai-sdk/google";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { jsonSchema, stepCountIs, streamText, tool } from "ai";
import { describe, expect, onTestFinished, test } from "vitest";
import { scriptedModel } from "../scripted-model.ts";
import { startScriptedModel } from "../start-scripted-model.ts";
import { findHistoryFault } from "./find-history-fault.ts";

const clients = {
  "openai-compatible": (settings) => createOpenAICompatible({ name: "local", ...settings }),
  openai: createOpenAI,
  anthropic: createAnthropic,
  google: createGoogleGenerativeAI,
};

const book = tool({ inputSchema: jsonSchema({ type: "object" }), execute: () => "booked" });

function converse({ config }, { apiKey = "key", ...options } = {}) {
  return streamText({
    model: clients[config.provider]({ baseURL: config.base_url, apiKey })(config.name),
    system: "Be brief.",
    messages: [{ role: "user", content: "Book me in." }],
    tools: { book },
    stopWhen: stepCountIs(3),
    maxRetries: 0,
    onError() {},
    ...options,
  });
}

async function partsOf(result) {
  const parts = [];
  for await (const part of result.fullStream) parts.push(part);
  return parts;
}

const errorOf = async (result) => (await partsOf(result)).find((part) => part.type === "error")?.error;

describe.each(Object.keys(clients))("read by the %s provider package", (provider) => {
  test("streams words, parallel tool calls and usage, and reads the history back", async () => {
    const toolCalls = [
      { id: "a", name: "book", args: { day: "Monday" } },
      { id: "b", name: "book", args: {} },
    ];
    const model = await scriptedModel([{ text: "One moment.", toolCalls }, "All done."], { provider });

    const parts = await partsOf(converse(model));

    expect(parts.filter((part) => part.type === "error")).toEqual([]);
    const words = parts.filter((part) => part.type === "text-delta").map((part) => part.text);
    expect(words).toEqual(["One", " moment.", "All", " done."]);
    expect(parts.at(-1)).toMatchObject({ finishReason: "stop", totalUsage: { outputTokens: 6 } });
    expect(parts.at(-1).totalUsage.inputTokens).toBeGreaterThan(0);
    expect(await model.nextRequest()).toMatchObject({
      apiKey: "key",
      system: "Be brief.",
      toolNames: ["book"],
    });
    expect((await model.nextRequest()).messages).toEqual([
      { role: "user", text: "Book me in." },
      { role: "assistant", text: "One moment.", toolCalls },
      { role: "tool", text: "booked", toolCallId: "a" },
      { role: "tool", text: "booked", toolCallId: "b" },
    ]);
  });

  test("counts images", async () => {
    const model = await scriptedModel(["A cat."], { provider });
    const image = { type: "image", image: new Uint8Array(4), mediaType: "image/png" };
    await partsOf(
      converse(model, { messages: [{ role: "user", content: [{ type: "text", text: "See?" }, image] }] }),
    );
    expect(model.requests[0].messages).toEqual([{ role: "user", text: "See?", images: 1 }]);
  });

  test("sends broken arguments", async () => {
    const model = await scriptedModel([{ toolCalls: [{ name: "book", args: '{"day":' }] }], { provider });
    const parts = await partsOf(converse(model, { stopWhen: stepCountIs(1) }));
    expect(parts).toContainEqual(
      expect.objectContaining(
        provider === "google"
          ? { rawFinishReason: "MALFORMED_FUNCTION_CALL" }
          : { type: "tool-call", invalid: true },
      ),
    );
  });

  test("answers a status with an error in the vendor's shape", async () => {
    const model = await scriptedModel([() => ({ status: 429 })], { provider });
    expect(await errorOf(converse(model))).toMatchObject({
      statusCode: 429,
      message: "The script answers 429.",
    });
  });

  test("stalls after its text until the client leaves", async () => {
    const model = await scriptedModel([{ text: "Well", hold: new Promise(() => {}) }], { provider });
    const interruption = new AbortController();
    let heard = "";
    for await (const word of converse(model, { abortSignal: interruption.signal }).textStream) {
      heard += word;
      interruption.abort();
    }
    await model.requests[0].closed;
    expect(heard).toBe("Well");
  });

  test("drops the connection", async () => {
    const model = await scriptedModel([{ text: "Well", drop: true }], { provider });
    await expect(partsOf(converse(model))).rejects.toThrow();
  });
});

test("reports unused steps, unexpected requests and refusals", async () => {
  const model = await startScriptedModel([], { provider: "anthropic" });
  onTestFinished(model.close);
  expect(await errorOf(converse(model))).toMatchObject({ statusCode: 400 });
  model.push("Never said.");
  expect(await errorOf(converse(model, { apiKey: "" }))).toMatchObject({ statusCode: 401 });
  expect(await errorOf(converse(model, { messages: [{ role: "user", content: " " }] }))).toMatchObject({
    statusCode: 400,
  });
  expect(model.verify).toThrow(/no step left.*key is missing.*block is empty.*Unused step: "Never said."/s);
});

test("finds tool calls and results that do not pair up", () => {
  const call = { role: "assistant", text: "", toolCalls: [{ id: "a", name: "book", args: {} }] };
  const result = { role: "tool", text: "", toolCallId: "a" };
  expect(findHistoryFault([call, result])).toBeUndefined();
  expect(findHistoryFault([call])).toMatch("no result");
  expect(findHistoryFault([call, { role: "user", text: "Hello?" }, result])).toMatch("no result");
  expect(findHistoryFault([call, result, result])).toMatch("answers no call");
  expect(findHistoryFault([call, result, call, result])).toMatch("used twice");
});
