import { repeatEvery } from "@patchbay/persistence";
import type { CallsContext } from "./calls-context.ts";
import { waitsToConnect, type LiveCall } from "./live-call.ts";
import { ignoreErasure } from "./live-calls.ts";

/** A signal can be lost with its server or its connection, so watched calls are also read this often. */
const CATCH_UP_MS = 5000;

/** Tells the server that holds a call's socket of a commit. Other calls learn of one at their next claim. */
export function signalChange(context: CallsContext, call: LiveCall): void {
  if (waitsToConnect(call.channel) && !call.isWatched) context.detach(context.database.signals.send(call.id));
}

/** Keeps the calls that a socket on this server watches up to date with what other servers do to them. */
export function followOtherServers(context: CallsContext): { close(): Promise<void> } {
  const { database, liveCalls } = context;
  const refresh = (call: LiveCall): Promise<void> => liveCalls.refresh(call).catch(ignoreErasure);
  database.signals.listen((id) => {
    const call = liveCalls.inUse(id);
    if (call?.isWatched) context.detach(refresh(call));
  });
  const catchUp = async (): Promise<void> => {
    if (!database.embedded) for (const call of liveCalls.watched()) await refresh(call);
  };
  return { close: repeatEvery(CATCH_UP_MS, catchUp, context.onError) };
}
