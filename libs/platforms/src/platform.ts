import type { CallsContext } from "@patchbay/calls";
import type { AgentConfig, OfferedTool, PlatformSetup } from "@patchbay/definitions";
import type { JsonValue } from "@patchbay/json";

/** Another service that does an agent's talking, and calls us for its tools and its memory. */
export interface Platform {
  name: PlatformSetup["platform"];
  /** An agent's URL is this path and its id. */
  path: string;
  /** Each reads a request in the platform's format, passes it to `conversation.ts`, and answers in that format. */
  routes: PlatformRoute[];
  /** What to paste where on the platform. */
  describe(agent: DescribedAgent): Pick<PlatformSetup, "missing" | "settings">;
}

export interface DescribedAgent {
  url: string;
  /** With a placeholder for our API key. */
  headers: Record<string, string>;
  tools: OfferedTool[];
  config: AgentConfig["platforms"];
}

export interface PlatformRoute {
  /** After the agent's URL. */
  path?: string;
  /** Without one, a request brings our API key. */
  signature?: Signature;
  /** A header in which the platform may send that key, in place of `Authorization`. */
  keyHeader?: string;
  /** It takes GET and DELETE too, and works on after `answer` has returned, so it calls `supervise` itself. */
  isStream?: boolean;
  answer(agent: PlatformAgent, request: PlatformRequest): Promise<object>;
}

/** How a platform signs: HMAC-SHA256, in hex, over the body and a time. */
export interface Signature {
  header: string;
  /** Finds the groups `time` and `digest` in the header. */
  pattern: RegExp;
  millisecondsPerUnit: number;
  toleranceMs: number;
  signed(time: string, body: Buffer): (string | Buffer)[];
  /** The `{{secrets.NAME}}` token of the key. */
  keyIn(platforms: AgentConfig["platforms"]): string | undefined;
}

/** The agent that a platform's request is for, once that request is authenticated. */
export interface PlatformAgent {
  context: CallsContext;
  workspaceId: string;
  agentId: string;
}

export interface PlatformRequest {
  body: JsonValue | undefined;
  params: Record<string, string | undefined>;
  header(name: string): string | undefined;
  /** Without its body, which is parsed already. */
  toWebRequest(): Request;
  /** Counts work toward the workspace's limits and the server's shutdown. Rejects only with what a client may see. */
  supervise<Result>(work: () => Promise<Result>): Promise<Result>;
}
