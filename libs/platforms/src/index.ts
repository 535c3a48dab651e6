export { describePlatforms } from "./describe-platforms.ts";
export * from "./elevenlabs.ts";
export { answerMcp } from "./mcp.ts";
export type { PlatformAgent } from "./platform-call.ts";
export { verifySignature, type PlatformRequest, type Signature } from "./platform-request.ts";
export * from "./retell.ts";
export { answerVapi } from "./vapi.ts";
