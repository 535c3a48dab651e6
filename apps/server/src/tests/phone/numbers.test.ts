import { startCarrier } from "@patchbay/testing/start-carrier";
import { suiteServer } from "@patchbay/testing/suite-server";
import { afterAll, expect, test } from "vitest";

const { server } = await suiteServer();
const carrier = await startCarrier();
afterAll(() => carrier.close());
await carrier.install(server, null);
const [{ account_id }] = (await server.ok("GET", "/v1/numbers")).items;
const put = (number, mode) => server.request("POST", "/v1/numbers", { number, account_id, mode });

test("of two who add one number, one is told that it is there", async () => {
  const answers = await Promise.all([put("+15555550111", "add"), put("+15555550111", "add")]);
  expect(answers.map(({ status }) => status).sort((a, b) => a - b)).toEqual([200, 409]);
  expect(await put("+15555550111")).toMatchObject({ status: 200 });
});

test("a change does not bring back a number that was removed", async () => {
  const { body } = await put("+15555550112", "add");
  expect(await put("+15555550112", "change")).toMatchObject({ status: 200, body: { id: body.id } });
  await server.ok("DELETE", `/v1/numbers/${body.id}`);
  expect(await put("+15555550112", "change")).toMatchObject({ status: 404 });
});

test("a user and password in Twilio's address are refused, not dropped", async () => {
  const [{ account_sid, auth_token }] = (await server.ok("GET", "/v1/phone-accounts")).items;
  const api_url = carrier.url.replace("//", "//clinic:secret@");
  const { status, body } = await server.request("POST", "/v1/phone-accounts", {
    account_sid,
    auth_token,
    api_url,
  });
  expect({ status, said: JSON.stringify(body) }).toMatchObject({
    status: 400,
    said: expect.stringContaining("Leave the user and password out"),
  });
});
