import assert from "node:assert/strict";
import { stripe } from "@patchbay/testing/vendors/stripe";
import type { ExampleSetup } from "../../harness/example-world.ts";

const STRIPE_KEY = "stripe-key-0123456789";
const { reply, refunds } = stripe(STRIPE_KEY);

export default {
  secrets: { STRIPE_KEY },
  hosts: { "api.stripe.com": reply },
  // One for each of the two payments.
  verify: () => assert.equal(refunds.length, 2),
} satisfies ExampleSetup;
