import { MAX_RESPONSE_BYTES, secretNameIn } from "@patchbay/definitions";
import { assertHostAllowed, missingSecretError, Redactor, type Secret } from "@patchbay/engine";
import { isJsonObject, toText, tryParseJson, type JsonObject } from "@patchbay/json";
import { NetworkError } from "@patchbay/network-guard";
import type { PhoneLine } from "@patchbay/persistence";
import type { ChannelsContext } from "../channels-context.ts";

export type Account = Pick<PhoneLine, "workspaceId" | "account">;

const TIMEOUT_MS = 20_000;
/** Twilio's codes for a `To` that is invalid, unreachable, unverified or barred. Any other refusal would hit every call. */
const DESTINATION_ERRORS = new Set<unknown>([
  13223, 13224, 13225, 13226, 13227, 21211, 21214, 21215, 21216, 21217, 21219,
]);

export class CarrierError extends Error {
  /** `refused`: this request was wrong. `blocked`: any request would fail. `unknown`: it may have taken effect. */
  readonly kind: "refused" | "blocked" | "unknown";

  constructor(kind: CarrierError["kind"], message: string) {
    super(message);
    this.kind = kind;
  }
}

export async function loadAuthToken(
  { catalog }: ChannelsContext,
  { workspaceId, account }: Account,
): Promise<Secret | undefined> {
  const name = secretNameIn(account.auth_token);
  return (await catalog.secrets.load(workspaceId, [name])).get(name);
}

/** One request to Twilio's REST API, through the workspace's guard: a POST with a `form`, else a GET. */
export async function callTwilio(
  context: ChannelsContext,
  line: Account,
  { path, form }: { path: string; form?: Record<string, string> },
): Promise<JsonObject> {
  const { account_sid, auth_token, api_url } = line.account;
  const [name, { origin, hostname }, token] = [
    secretNameIn(auth_token),
    new URL(api_url),
    await loadAuthToken(context, line),
  ];
  try {
    if (!token) throw missingSecretError(name);
    assertHostAllowed(name, token, hostname);
  } catch (error) {
    throw new CarrierError("blocked", `Twilio cannot be asked: ${(error as Error).message}.`);
  }

  const authorization = `Basic ${Buffer.from(`${account_sid}:${token.value}`).toString("base64")}`;
  const { status, body } = await context
    .guardFor(line.workspaceId)
    .send({
      origin,
      path: `/2010-04-01/Accounts/${account_sid}${path}`,
      method: form ? "POST" : "GET",
      headers: ["Authorization", authorization, "Content-Type", "application/x-www-form-urlencoded"],
      body: form ? new URLSearchParams(form).toString() : null,
      timeoutMs: TIMEOUT_MS,
      maxBytes: MAX_RESPONSE_BYTES,
    })
    .catch((error: unknown) => {
      if (!(error instanceof NetworkError)) throw error;
      throw new CarrierError(error.sent ? "unknown" : "blocked", `Twilio did not answer: ${error.message}.`);
    });

  const parsed = tryParseJson(body.toString());
  const answer = isJsonObject(parsed) ? parsed : undefined;
  if (status < 300 && answer) return answer;
  const reason = Redactor.forSecrets([{ name, value: token.value }])
    .text(toText(answer?.message))
    .slice(0, 500);
  const kind =
    status < 300 || status >= 500 ? "unknown" : DESTINATION_ERRORS.has(answer?.code) ? "refused" : "blocked";
  throw new CarrierError(kind, `Twilio answered with status ${status}. ${reason}`.trim());
}
