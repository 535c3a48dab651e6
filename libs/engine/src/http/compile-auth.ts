import type { HttpConfig, Read } from "@patchbay/definitions";
import { getMember } from "@patchbay/json";
import {
  compileNeededText,
  compileText,
  compileUrl,
  percentEncode,
  type Header,
  type Render,
} from "@patchbay/templating";
import { failFromHost, OperationError } from "../operation-error.ts";
import type { RunState } from "../run-state.ts";
import type { OAuthToken } from "./oauth-tokens.ts";
import { toRequest, type OutgoingRequest } from "./outgoing-request.ts";
import { sendUntraced, type Attempt, type Send } from "./send-request.ts";

type Auth = NonNullable<HttpConfig["auth"]>;

const DEFAULT_TOKEN_SECONDS = 3600;
const MAX_RENEWAL_MARGIN_SECONDS = 60;

/** Wraps `send` so that each request carries its `Authorization`. `reads` are those of the `auth` field. */
export function compileAuth(send: Send, auth: Auth, reads: Read[]): Send {
  if (auth.type === "oauth2") return compileOAuth(send, auth, reads);
  const [username, password] = [compileCredential(auth.username), compileCredential(auth.password)];
  return (request, attempt) => {
    const { run } = attempt;
    return send(authorized(request, basic(username(run), password(run), run)), attempt);
  };
}

function compileCredential(source: string): Render<string> {
  return compileNeededText(source, "auth");
}

function basic(username: string, password: string, run: RunState): string {
  const pair = Buffer.from(`${username}:${password}`).toString("base64");
  run.runSecrets.mask("basic_auth", pair);
  return `Basic ${pair}`;
}

function authorized(request: OutgoingRequest, authorization: string): OutgoingRequest {
  const others = request.headers.filter(([name]) => name.toLowerCase() !== "authorization");
  return { ...request, headers: [["Authorization", authorization], ...others] };
}

function compileOAuth(send: Send, auth: Extract<Auth, { type: "oauth2" }>, reads: Read[]): Send {
  const renderUrl = compileUrl(auth.token_url, {}, () => false);
  const [clientId, clientSecret, scope] = [
    compileCredential(auth.client_id),
    compileCredential(auth.client_secret),
    compileText(auth.scope ?? ""),
  ];

  const renderTokenRequest = (run: RunState): OutgoingRequest => {
    const form = new URLSearchParams({ grant_type: "client_credentials" });
    const headers: Header[] = [["Content-Type", "application/x-www-form-urlencoded"]];
    if (scope(run) !== "") form.set("scope", scope(run));
    if (auth.send_in === "body") {
      form.set("client_id", clientId(run));
      form.set("client_secret", clientSecret(run));
    } else {
      // RFC 6749, section 2.3.1, has both parts encoded first.
      headers.push([
        "Authorization",
        basic(percentEncode(clientId(run)), percentEncode(clientSecret(run)), run),
      ]);
    }
    return toRequest({ method: "POST", url: renderUrl(run), headers, body: form.toString() });
  };

  return async (request, attempt) => {
    const { runSecrets, host } = attempt.run;
    const tokenRequest = renderTokenRequest(attempt.run);
    runSecrets.assertMayGo(runSecrets.carriedBy(reads), tokenRequest);
    const sendWith = (token: string): ReturnType<Send> => {
      runSecrets.mask("oauth_token", token);
      return send(authorized(request, `Bearer ${token}`), attempt);
    };
    const { step } = attempt;
    const getToken = async (rejected?: string): Promise<string> => {
      try {
        if (host.mocked) return host.mocked.token(step.path, request.origin + request.target);
        const fetchNew = (): Promise<OAuthToken> => fetchToken(tokenRequest, attempt);
        return await (host.oauthTokens?.get(JSON.stringify(tokenRequest), fetchNew, rejected) ??
          fetchNew().then(({ value }) => value));
      } catch (error) {
        return failFromHost(step, error);
      }
    };
    const token = await getToken();
    const answer = await sendWith(token);
    const renews = answer.status === 401 && (host.mocked?.hasMore(step.path) ?? true);
    return renews ? sendWith(await getToken(token)) : answer;
  };
}

async function fetchToken(request: OutgoingRequest, attempt: Attempt): Promise<OAuthToken> {
  const { status, json } = await sendUntraced(request, attempt);
  const field = (name: string): unknown => (json instanceof Error ? undefined : getMember(json, name));
  const value = field("access_token");
  if (status >= 300 || typeof value !== "string" || !/^[\x21-\x7e]+$/.test(value)) {
    const cause = field("error");
    const message = `OAuth token request ${status >= 300 ? `failed with status ${status}` : "returned no access_token"}`;
    throw new OperationError("tool_auth", typeof cause === "string" ? `${message} (${cause})` : message, {
      hint: "Check token_url, the client's id and secret, and send_in.",
    });
  }
  const seconds = Number(field("expires_in") ?? DEFAULT_TOKEN_SECONDS) || 0;
  return {
    value,
    renewAt: Date.now() + (seconds - Math.min(MAX_RENEWAL_MARGIN_SECONDS, seconds / 10)) * 1000,
  };
}
