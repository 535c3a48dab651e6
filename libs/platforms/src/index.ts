export type { PlatformAgent, PlatformRequest, PlatformRoute } from "./platform.ts";
export { describePlatforms, PLATFORMS } from "./platforms.ts";
export { verifySignature } from "./verify-signature.ts";
