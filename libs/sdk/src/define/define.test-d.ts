import { expectTypeOf } from "vitest";
import { z } from "zod";
import { defineAgent, defineTool, type Call, type CallSummary, type Item, type Patchbay } from "../index.ts";

declare const patchbay: Patchbay;
declare const host: string;

const order = z.object({ order_id: z.string(), note: z.string().optional() });

const tool = defineTool({
  name: "track",
  arguments: order,
  operations: [
    {
      kind: "http",
      config: {
        method: "POST",
        url: `${host}/orders/{{ args.order_id }}`,
        body: { note: "{{args.note?}}", list: ['{{userdata.a.b ?? "x"}} \\{{raw}} {{{system_vars.now}}}'] },
      },
      publish_fields: [{ path: "id", store: "userdata" }],
    },
    { kind: "code", config: { source_ts: "const a = {{b: 1}}" } },
    {
      kind: "if",
      config: { left: "{{tooldata.x}}", op: "exists" },
      then: [{ kind: "handoff", config: { target_agent: "Billing" } }],
      else: [{ kind: "end_call" }],
    },
  ],
});
await patchbay.tools.create(tool);

defineTool({
  name: "mistakes",
  arguments: order,
  operations: [
    // @ts-expect-error -- not an argument
    { kind: "say", config: { text: "{{args.order_id}} {{args.ordr_id}}" } },
    // @ts-expect-error -- also after a part that is only known at run time
    { kind: "say", config: { text: `${host}/{{args.ordr_id}}` } },
    // @ts-expect-error -- an unknown root
    { kind: "respond", config: { value: { deep: ["{{user.name}}"] } } },
    // @ts-expect-error -- an unknown field
    { kind: "say", config: { text: "Hi" }, on_eror: "continue" },
    {
      kind: "if",
      config: { left: 1, op: "exists" },
      // @ts-expect-error -- not a system variable
      else: [{ kind: "say", config: { text: "{{system_vars.today}}" } }],
    },
  ],
});

defineTool({
  name: "from_json_schema",
  arguments: { type: "object", properties: { day: { type: "string" } }, required: ["day"] },
  operations: [
    { kind: "say", config: { text: "{{args.day}}" } },
    // @ts-expect-error -- not an argument
    { kind: "say", config: { text: "{{args.dya}}" } },
  ],
});

// @ts-expect-error -- the tool has no arguments
defineTool({ name: "bare", operations: [{ kind: "say", config: { text: "{{args.day}}" } }] });

defineAgent({
  name: "Desk",
  config: {
    prompt: "Help {{userdata.name}}.",
    // @ts-expect-error -- only tools read secrets
    greeting: "{{secrets.KEY}}",
    tools: [tool, "refund"],
    on_enter: "look_up",
    handoffs: [{ name: "to_billing", agent: "Billing" }],
  },
});

expectTypeOf(await patchbay.calls.get("id")).toEqualTypeOf<Call>();
expectTypeOf((await patchbay.calls.list()).items).toEqualTypeOf<CallSummary[]>();
for await (const call of patchbay.calls.list({ status: "ended" }))
  expectTypeOf(call).toEqualTypeOf<CallSummary>();
for await (const event of patchbay.calls.sendMessage.stream("id", { text: "Hi" })) {
  if (event.type === "delta") expectTypeOf(event.text).toBeString();
  if (event.type === "item") expectTypeOf(event.item).toEqualTypeOf<Item>();
}
// @ts-expect-error -- agent_id is required
await patchbay.calls.create({});
