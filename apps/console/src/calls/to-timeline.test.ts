import { expect, test } from "vitest";
import { toTimeline } from "./to-timeline.ts";

test("puts each run where it happened, in place of its tool call, and keeps a call that ran nothing", () => {
  const items = [
    { id: "item_02", type: "message" },
    { id: "item_03", type: "tool_call", tool_call_id: "a" },
    { id: "item_05", type: "tool_result", call_item_id: "item_03", run_id: "run_04" },
    { id: "item_06", type: "tool_call", tool_call_id: "b" },
    { id: "item_07", type: "tool_result", call_item_id: "item_06", run_id: null, text: "No such tool" },
    { id: "item_08", type: "tool_call", tool_call_id: "still running" },
  ];
  const runs = [
    { id: "run_01", tool_call_id: "hook" },
    { id: "run_04", tool_call_id: "a" },
    { id: "run_09", tool_call_id: "still running" },
  ];
  const timeline = toTimeline({ items, runs });
  expect(timeline.map(({ id }) => id)).toEqual(["run_01", "item_02", "run_04", "item_06", "run_09"]);
  expect(timeline[3]).toMatchObject({ result: "No such tool" });
});
