import { suiteServer } from "@patchbay/testing/suite-server";
import { unique } from "@patchbay/testing/test-workspace";
import { expect, test } from "vitest";

const { server, workspace } = await suiteServer();

async function readContact(set) {
  const path = `/v1/contacts/${unique("person")}`;
  const { id, userdata } = await server.ok("PATCH", path, { set });
  return { path, expected: { id, userdata } };
}

test("single-use keys can be left out of the list, and are still read and erased", async () => {
  const agent = await workspace.agent();
  const { contact_key } = await (await workspace.call(agent, { userdata: { a: 1 } })).end();
  await (await workspace.call(agent, { contact_key: "anonymous_donor" })).end();
  const keys = async (query) =>
    (await server.ok("GET", `/v1/contacts?search=anonymous&${query}`)).items.map((item) => item.contact_key);

  expect(await keys("")).toEqual(["anonymous_donor", contact_key]);
  expect(await keys("anonymous=false")).toEqual(["anonymous_donor"]);
  expect(await keys("anonymous=true")).toEqual([contact_key]);
  expect(await workspace.record(contact_key)).toEqual({ a: 1 });
  expect(await server.ok("DELETE", `/v1/contacts/${contact_key}`)).toMatchObject({ erased_calls: 1 });
});

test("an edit of a contact that was erased brings nothing back, even if the person has returned", async () => {
  const { path, expected } = await readContact({ name: "Ada" });
  const edit = () => server.request("PATCH", path, { set: { name: "Ada L" }, expected });
  await server.ok("DELETE", path);
  expect(await edit()).toMatchObject({ status: 404, text: expect.stringContaining("erased") });
  expect((await server.request("GET", path)).status).toBe(404);

  await server.ok("PATCH", path, { set: { name: "Ada" } });
  expect((await edit()).status).toBe(404);
});

test.each([
  ["changed", { set: { name: "Bo" } }, { set: { name: "Cy" } }],
  ["changed before its removal", { set: { name: "Bo" } }, { unset: ["name"] }],
  ["removed", { unset: ["name"] }, { set: { name: "Cy" } }],
  ["added", { set: { tier: null } }, { set: { tier: "gold" } }],
])("an edit of a key that was %s meanwhile is refused", async (_, meanwhile, patch) => {
  const { path, expected } = await readContact({ name: "Ada" });
  const { userdata } = await server.ok("PATCH", path, meanwhile);
  expect((await server.request("PATCH", path, { ...patch, expected })).status).toBe(409);
  expect((await server.ok("GET", path)).userdata).toEqual(userdata);
});

test("of two edits at once one is saved, and a change to another key refuses neither", async () => {
  const { path, expected } = await readContact({ name: "Ada", tier: "new" });
  await server.ok("PATCH", path, { set: { tier: "gold" } });
  const answers = await Promise.all(
    ["Bo", "Cy"].map((name) => server.request("PATCH", path, { set: { name }, expected })),
  );
  expect(answers.map(({ status }) => status).sort((a, b) => a - b)).toEqual([200, 409]);
});
