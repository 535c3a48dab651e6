import type { AnyTRPCRouter } from "@trpc/server";
import type { Services } from "../context.ts";
import type { InFlight } from "./in-flight.ts";

export interface DoorOptions {
  router: AnyTRPCRouter;
  services: Services;
  inFlight: InFlight;
}
