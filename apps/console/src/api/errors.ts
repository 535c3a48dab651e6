import type { Finding } from "@patchbay/definitions";
import { TRPCClientError } from "@trpc/client";

export interface Refusal {
  code?: string;
  issues?: Finding[];
}

export class RestError extends Error {
  readonly data: Refusal;

  constructor(message: string, data: Refusal) {
    super(message);
    this.data = data;
  }
}

function dataOf(error: unknown): Refusal {
  return ((error instanceof TRPCClientError || error instanceof RestError) && error.data) || {};
}

/** Such as `NOT_FOUND` or `CONFLICT`. Undefined if the server was not reached. */
export function codeOf(error: unknown): string | undefined {
  return dataOf(error).code;
}

export function issuesOf(error: unknown): Finding[] {
  return dataOf(error).issues ?? [];
}

/** What the server said of one field of the input, or of anything inside it. */
export function issueAt(error: unknown, field: string): string | undefined {
  return issuesOf(error).find(({ path }) => path === field || path.startsWith(`${field}.`))?.message;
}

/** Without the id in "The tool 'tool_01a2…' does not exist", which tells a person nothing. */
export function messageOf({ message }: { message: string }): string {
  return message.replace(/ '[a-z]+_[0-9a-f]{32}'(?= does not exist)/, "");
}
