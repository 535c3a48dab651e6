import { onTestFinished } from "vitest";
import {
  startLoopbackApi,
  type LoopbackApi,
  type LoopbackApiOptions,
  type Reply,
} from "./start-loopback-api.ts";

export * from "./start-loopback-api.ts";

/** A loopback API that closes when the current test ends. */
export async function loopbackApi(reply?: Reply, options?: LoopbackApiOptions): Promise<LoopbackApi> {
  const starting = startLoopbackApi(reply, options);
  onTestFinished(async () => (await starting).close());
  return starting;
}
