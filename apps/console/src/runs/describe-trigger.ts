import { isHandoffRun, type Hook, type RunSummary } from "@patchbay/definitions";

const TRIGGERS: Record<string, string> = {
  tool_call: "Tool call",
  test: "Test",
  on_enter: "Taking the call",
  on_user_turn_completed: "After a message",
  on_exit: "Leaving the call",
} satisfies Record<Hook | "tool_call" | "test", string>;

/** Why a run ran. */
export function describeTrigger(run: RunSummary): string {
  return isHandoffRun(run) ? "Handoff" : (TRIGGERS[run.trigger] ?? run.trigger);
}
