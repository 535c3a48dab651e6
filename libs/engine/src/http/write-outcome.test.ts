import { loopbackApi } from "@patchbay/testing/loopback-api";
import { code, get, post, said, say } from "@patchbay/testing/operations";
import { expect, test } from "vitest";
import { answering, run } from "../run-tool.test-helper.ts";

const fateOf = (trace) => ({
  ok: trace.ok,
  acted: trace.acted,
  unknown: trace.llm_response.includes("the outcome is unknown"),
});
const [DONE, UNKNOWN, REFUSED] = [
  { ok: true, acted: true, unknown: false },
  { ok: false, acted: true, unknown: true },
  { ok: false, acted: false, unknown: false },
];

test.each([
  ...[201, 303].map((status) => [status, DONE]),
  ...[301, 302, 500, 502, 504, 524].map((status) => [status, UNKNOWN]),
  ...[304, 307, 308, 409, 429, 503].map((status) => [status, REFUSED]),
])("a write that is answered %i: %j", async (status, fate) => {
  const api = await answering(status, "", { location: "/elsewhere" });
  expect(fateOf(await run([post(api.url)]))).toEqual(fate);
});

test.each([
  [302, DONE],
  [307, DONE],
  [500, DONE],
  [409, { ...DONE, acted: false }],
])("accept_status makes %i an answer", async (status, fate) => {
  const api = await answering(status);
  expect(fateOf(await run([post(api.url, { accept_status: [status] })]))).toEqual(fate);
});

test("a followed redirect settles a write only if it leads to an answer", async () => {
  const api = await loopbackApi(({ url }, response) => {
    if (url === "/login") response.end("<html>");
    else if (url === "/done") response.end("{}");
    else response.writeHead(302, { location: url.replace("/to", "") }).end();
  });
  const follow = (to) => run([post(`${api.url}/to/${to}`, { follow_redirects: true })]);
  expect(fateOf(await follow("done"))).toEqual(DONE);
  expect(fateOf(await follow("login"))).toEqual(UNKNOWN);
});

test("a read is never said to have acted, unless its author says that it does", async () => {
  const [moved, broken] = [await answering(302), await answering(500)];
  const trace = await run([get(moved.url), say("read"), get(broken.url)]);
  expect(said(trace)).toEqual(["read"]);
  expect(trace).toMatchObject({
    acted: false,
    llm_response: "The tool 't' failed: HTTP request failed with status 500",
  });
  expect(fateOf(await run([get(broken.url, { read_only: false })]))).toEqual(UNKNOWN);
});

test("the model hears of a write with an unknown outcome that a script passed over", async () => {
  const api = await answering(504);
  const script = `export default async () => { await fetch("${api.url}", { method: "POST" }); return { booked: true }; }`;
  expect(fateOf(await run([code(script, { silent: true })]))).toEqual({
    ok: true,
    acted: true,
    unknown: true,
  });
});

test("neither a silent operation nor a silent tool hides an unknown outcome that was let through", async () => {
  const api = await answering(504);
  const trace = await run([post(api.url, {}, { silent: true, on_error: "continue" })], {}, { silent: true });
  expect(fateOf(trace)).toEqual({ ok: true, acted: true, unknown: true });
});
