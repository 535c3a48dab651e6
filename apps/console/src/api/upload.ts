import { RestError, type Refusal } from "./errors.ts";
import { send } from "./send.ts";

/** Posts the text of a file over REST, with headers of its own, such as an `Idempotency-Key`. */
export async function upload<Answer>(
  path: string,
  body: object,
  { headers, signal }: { headers?: Record<string, string>; signal?: AbortSignal } = {},
): Promise<Answer> {
  const response = await send(path, {
    method: "POST",
    headers: { "Content-Type": "application/json", ...headers },
    body: JSON.stringify(body),
    signal,
  });
  if (response.ok) return (await response.json()) as Answer;
  // A proxy's own refusal, such as a 413, is not JSON.
  const refusal = (await response.json().catch(() => ({}))) as Refusal & { message?: string };
  throw new RestError(refusal.message ?? `The server answered with status ${response.status}.`, refusal);
}
