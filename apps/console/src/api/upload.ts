import { RestError, type Refusal } from "./errors.ts";
import { send } from "./send.ts";

/** Posts over REST, which takes larger bodies than tRPC does. */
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
