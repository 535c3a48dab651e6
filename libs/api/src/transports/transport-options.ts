import type { AnyTRPCRouter } from "@trpc/server";
import type { Services } from "../context.ts";
import type { InFlight } from "./in-flight.ts";

export interface TransportOptions {
  router: AnyTRPCRouter;
  services: Services;
  inFlight: InFlight;
}
