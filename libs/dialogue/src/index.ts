export { sendMessage, startConversation } from "./chat.ts";
export { workOnSummaries } from "./summarize.ts";
export { runTurn, type Message } from "./run-turn.ts";
export type { TurnChannel, TurnEvent } from "./turn/turn-channel.ts";
export { openCall } from "./open-call.ts";
export { synthesize, transcribe, type SpeechOutcome } from "./speech/speech.ts";
export { NEUTRAL_RESULT } from "./turn/run-tool-calls.ts";
export { reportModelFailure } from "./report-model-failure.ts";
