import assert from "node:assert/strict";
import { calCom } from "@patchbay/testing/vendors/cal-com";
import { twilioSms } from "@patchbay/testing/vendors/twilio-sms";
import type { ExampleSetup } from "../../harness/example-world.ts";

const secrets = {
  CAL_KEY: "cal-key-0123456789",
  TWILIO_SID: "AC0123456789",
  TWILIO_TOKEN: "twilio-token-9876543210",
};

export default {
  secrets,
  hosts: {
    "api.cal.com": calCom(secrets.CAL_KEY),
    "api.twilio.com": twilioSms({ sid: secrets.TWILIO_SID, token: secrets.TWILIO_TOKEN }, "+15555550199"),
  },
  // One for the test run, and one for the call.
  verify: (received) => assert.equal(received["api.cal.com"]?.length, 2),
} satisfies ExampleSetup;
