import { shopify } from "@patchbay/testing/vendors/shopify";
import type { ExampleSetup } from "../../harness/example-world.ts";

const SHOPIFY_TOKEN = "shopify-token-0123456789";

export default {
  secrets: { SHOPIFY_TOKEN },
  hosts: { "your-shop.myshopify.com": shopify(SHOPIFY_TOKEN, 2) },
} satisfies ExampleSetup;
