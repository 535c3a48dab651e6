import type { ExampleSetup } from "../../harness/example-world.ts";

export default {
  secrets: { OPENAI_API_KEY: "model-key-0123456789" },
  model: ["We open at nine."],
  modelRest: "Sam asked when we open.",
} satisfies ExampleSetup;
