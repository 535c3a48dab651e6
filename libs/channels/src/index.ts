export { addChannelRoutes } from "./add-channel-routes.ts";
export * from "./batches/batches.ts";
export { readRecipients } from "./batches/read-recipients.ts";
export { getResultsCsv } from "./batches/results-csv.ts";
export type { ChannelsContext } from "./channels-context.ts";
export {
  connectPhoneAccount,
  deleteNumber,
  deletePhoneAccount,
  listNumbers,
  listPhoneAccounts,
  putNumber,
} from "./phone/numbers.ts";
export { placeCall } from "./phone/phone-calls.ts";
export { workOnPhoneCalls } from "./batches/work-on-phone-calls.ts";
export { startWebCall } from "./web/start-web-call.ts";
