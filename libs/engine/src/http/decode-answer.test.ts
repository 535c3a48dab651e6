import { get } from "@patchbay/testing/operations";
import { expect, test } from "vitest";
import { answering, responses, run } from "../run-tool.test-helper.ts";

const json = (charset) => ({ "content-type": `application/json${charset ? `; charset=${charset}` : ""}` });
const latin1 = Buffer.from('"Zo\xeb \x80"', "latin1");

test.each([
  ["ISO-8859-1", latin1, "Zoë €"],
  ['"Windows-1252"', latin1, "Zoë €"],
  ["utf-16le", Buffer.from('"Zoë"', "utf16le"), "Zoë"],
  ["Shift_JIS", Buffer.from([0x22, 0x93, 0x8c, 0x22]), "東"],
])("an answer in %s", async (charset, bytes, text) => {
  const api = await answering(200, bytes, json(charset));
  expect(responses(await run([get(api.url)]))[0].response).toBe(text);
});

test.each([
  [undefined, "utf-8"],
  ["klingon", "klingon"],
])("bytes that are not in the charset %s fail", async (charset, named) => {
  const api = await answering(200, latin1, json(charset));
  expect(await run([get(api.url)])).toMatchObject({
    error_type: "endpoint_error",
    error: `HTTP response is not text in the character set ${named}`,
  });
});

test("a body that does not matter may be any bytes", async () => {
  const [file, outage] = [await answering(200, latin1), await answering(503, latin1)];
  expect(await run([get(file.url, { accept_status: [200] })])).toMatchObject({ ok: true });
  expect(await run([get(outage.url)])).toMatchObject({ error: "HTTP request failed with status 503" });
});

test("a mock's text is read as it is written", async () => {
  const mocks = [{ path: "0", headers: json("ISO-8859-1"), body: { name: "Zoë" } }];
  expect(responses(await run([get("http://127.0.0.1")], { mocks }))[0].response).toEqual({ name: "Zoë" });
});
