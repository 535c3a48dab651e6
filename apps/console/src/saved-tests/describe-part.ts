import type { TestOutcome } from "@patchbay/definitions";

const PART_NAMES: Record<keyof TestOutcome, string> = {
  error: "Failure",
  requests: "Request",
  outputs: "Action in the call",
  userdata: "Userdata",
  llm_response: "What the model gets",
};

/** A place in a test's outcome: `Request 1 › body.amount` for `requests.0.body.amount`. */
export function describePart(path: string): string {
  const [part, ...inner] = path.split(".") as [keyof TestOutcome, ...string[]];
  const number = part === "requests" || part === "outputs" ? ` ${Number(inner.shift()) + 1}` : "";
  return [PART_NAMES[part] + number, inner.join(".")].filter(Boolean).join(" › ");
}
