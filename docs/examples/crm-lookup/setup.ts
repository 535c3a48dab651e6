import { hubspot } from "@patchbay/testing/vendors/hubspot";
import type { ExampleSetup } from "../../harness/example-world.ts";

const HUBSPOT_TOKEN = "hubspot-token-0123456789";

export default {
  secrets: { HUBSPOT_TOKEN },
  hosts: { "api.hubapi.com": hubspot(HUBSPOT_TOKEN, { "ada@example.com": { firstname: "Ada" } }) },
} satisfies ExampleSetup;
