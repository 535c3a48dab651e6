export { classifyAddress, type AddressVerdict } from "./classify-address.ts";
export { createNetworkGuard, type NetworkGuard, type NetworkGuardOptions } from "./create-network-guard.ts";
export { INVALID_URL_MESSAGE, NetworkError, type NetworkErrorKind } from "./network-error.ts";
export type { GuardedRequest, GuardedResponse } from "./send-request.ts";
