import { loopbackApi } from "@patchbay/testing/loopback-api";
import { code, get, post, publish, say } from "@patchbay/testing/operations";
import { expect, test } from "vitest";
import { answering, run } from "../run-tool.test-helper.ts";

const TOKEN = "tok.9f8e7d6c5b";

test.each([
  [
    "at any depth",
    200,
    JSON.stringify({ data: [{ session: { refreshToken: TOKEN } }], copy: `is ${TOKEN}` }),
  ],
  ["inside an object", 200, JSON.stringify({ access_token: { value: TOKEN } })],
  ["in an error", 400, JSON.stringify({ sent: { client_secret: TOKEN } })],
  ["in a form", 200, `scope=a&access_token=${TOKEN}&b=1`],
  ["in XML", 500, `<user><Password>${TOKEN}</Password></user>`],
  ["in an element with attributes", 500, `<wsse:Password Type="a#b">${TOKEN}</wsse:Password>`],
  ["in CDATA", 500, `<password><![CDATA[${TOKEN}]]></password>`],
  ["in an attribute", 200, `<s access_token="${TOKEN}"/>`],
  ["in an attribute with single quotes", 200, `<s a:idToken = '${TOKEN}'/>`],
  ["in a nested form", 400, `user[password]=${TOKEN}`],
  ["in an encoded nested form", 400, `user%5Bpassword%5D=${TOKEN}`],
  ["in a link", 200, JSON.stringify({ next: `/page/2?access_token=${TOKEN}` })],
  ["in JSON that is text", 200, JSON.stringify({ body: JSON.stringify({ id_token: TOKEN }) })],
])("a token %s is hidden, also from a script's trace", async (_, status, body) => {
  const { url } = await answering(status, body);
  const script = `export default async () => { const text = await (await fetch("${url}")).text(); console.log(text); return text; }`;
  for (const operation of [get(url), code(script)]) {
    const trace = JSON.stringify(await run([operation]));
    expect(trace).toContain("[redacted:");
    expect(trace).not.toContain(TOKEN);
  }
});

test("a short password is hidden in its field, and other text is left alone", async () => {
  const rest = { count: 1, note: "1 of 2", has_password: true, rules: { password: ["is too short"] } };
  const { steps } = await run([get((await loopbackApi({ password: 1, ...rest })).url)]);
  expect(steps[0].detail.response?.body).toEqual({ password: "[redacted:password]", ...rest });
});

test("a token is published whole, and its copies in the trace are hidden", async () => {
  const api = await loopbackApi();
  const { userdata, ...trace } = await run([
    code(`export default () => ({ access_token: "${TOKEN}" })`, publish("access_token", "userdata")),
    post((await loopbackApi({ id_token: `${TOKEN}2` })).url, {}, publish("id_token")),
    get(api.url, { query: { a: "{{userdata.access_token}}", b: "{{tooldata.id_token}}" } }),
    { kind: "add_message", config: { text: "{{tooldata.id_token}}" } },
  ]);
  expect({ userdata, sent: api.requests[0].url }).toEqual({
    userdata: { access_token: TOKEN },
    sent: `/?a=${TOKEN}&b=${TOKEN}2`,
  });
  expect(JSON.stringify(trace)).not.toContain(TOKEN);
});

test("a token that an earlier run stored is hidden too", async () => {
  const api = await loopbackApi();
  const { input, steps } = await run([get(`${api.url}/{{userdata.access_token}}`)], {
    userdata: { access_token: TOKEN },
  });
  expect(api.requests[0].url).toBe(`/${TOKEN}`);
  expect(JSON.stringify({ input, steps })).not.toContain(TOKEN);
});

test("a password that the author has the agent say is said", async () => {
  const hotel = await loopbackApi({ password: TOKEN });
  const { outputs, ...rest } = await run([
    get(hotel.url, {}, publish("password")),
    say("{{tooldata.password}}"),
  ]);
  expect(outputs).toMatchObject([{ text: TOKEN }]);
  expect(JSON.stringify(rest)).not.toContain(TOKEN);
});

test.each([
  `<wsse:Password Type="http://docs.example/wss/username-token-profile-1.0#PasswordText">zq</wsse:Password>`,
  "<password><![CDATA[zq]]></password>",
  `<s access_token="zq"/>`,
  "user[password]=zq",
  "user%5Bpassword%5D=zq",
])("a short value is hidden in %s", async (body) => {
  const { steps } = await run([get((await answering(400, body)).url)]);
  expect(steps[0].detail.response?.body).toBe(
    body.replace("zq", `[redacted:${/access_token|password/i.exec(body)[0]}]`),
  );
});

test.each([
  ["required", "name is required"],
  ["can't be blank", "name can't be blank"],
  ["swordfish", "name is not [redacted:password]", "name is not swordfish"],
])("with %j as the password of an error, the model reads %j", async (password, read, msg = read) => {
  const { llm_response } = await run([get((await answering(422, JSON.stringify({ password, msg }))).url)]);
  expect(JSON.stringify(llm_response)).toContain(read);
});
