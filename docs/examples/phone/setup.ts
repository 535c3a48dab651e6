import { createCarrierAccount } from "@patchbay/testing/start-carrier";
import { expect } from "vitest";
import type { ExampleSetup } from "../../harness/example-world.ts";

const twilio = createCarrierAccount();
twilio.onDial = (call) => void call.finish("no-answer");

export default {
  secrets: { OPENAI_API_KEY: "model-key-0123456789", TWILIO_AUTH_TOKEN: twilio.authToken },
  environment: { TWILIO_ACCOUNT_SID: twilio.accountSid },
  hosts: { "api.twilio.com": twilio.reply },
  verify: () =>
    expect(twilio.placed.map(({ details }) => details.to).sort()).toEqual([
      "+15555550123",
      "+447700900123",
      "+447700900124",
    ]),
} satisfies ExampleSetup;
