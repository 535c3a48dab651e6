import { humanize } from "../lib/format.ts";

const REASONS = new Map([
  ["ended_by_api", "Through the API or the console"],
  ["ended_by_platform", "By the platform"],
  ["end_call", "By the agent"],
  ["caller_hangup", "By the caller"],
  ["idle", "After a long silence"],
  ["token_expired", "At the time limit"],
  ["erased", "When its contact was erased"],
  ["restored", "When a backup was restored"],
  ["failed", "It could not be placed"],
  ["unknown", "The carrier never confirmed it"],
]);

export function describeCloseReason(reason: string): string {
  return REASONS.get(reason) ?? humanize(reason);
}
