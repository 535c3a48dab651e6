import { say } from "@patchbay/testing/operations";
import { suiteServer } from "@patchbay/testing/suite-server";
import { unique } from "@patchbay/testing/test-workspace";
import { expect, test } from "vitest";

const { server, workspace } = await suiteServer();
const BODIES = { tools: { operations: [say("Hi")] }, agents: {} };
const create = (kind, name = unique("one")) => server.ok("POST", `/v1/${kind}`, { name, ...BODIES[kind] });
const publish = (kind, id) => server.ok("POST", `/v1/${kind}/${id}/publish`);
const duplicate = (kind, id) => server.ok("POST", `/v1/${kind}/${id}/duplicate`);

test.each(["tools", "agents"])(
  "publishing %s many times at once makes one version and one audit entry",
  async (kind) => {
    const { id } = await create(kind);
    const answers = await Promise.all(Array.from({ length: 8 }, () => publish(kind, id)));
    expect(answers.filter(({ unchanged }) => !unchanged)).toHaveLength(1);
    expect(new Set(answers.map(({ version }) => version))).toEqual(new Set([1]));
    expect((await server.ok("GET", `/v1/${kind}/${id}/versions`)).items).toHaveLength(1);
    const { items } = await server.ok("GET", "/v1/workspace/audit");
    expect(items.filter(({ target }) => target.id === id)).toHaveLength(1);
  },
);

test("an agent whose tool has moved on is a change, and so is a draft after a rollback", async () => {
  const [tool, other] = [await workspace.tool([say("One")]), await workspace.tool([say("Other")])];
  const id = await workspace.agent({ tools: [tool.ref, other.ref] });
  const movePin = () => server.ok("POST", `/v1/agents/${id}/pins`, tool.ref);
  expect(await movePin()).toMatchObject({ version: 1, unchanged: true });
  await server.ok("PATCH", `/v1/tools/${tool.id}`, { description: "New" });
  await publish("tools", tool.id);
  expect(await publish("agents", id)).toMatchObject({ version: 2, unchanged: false });
  expect(await publish("agents", id)).toMatchObject({ version: 2, unchanged: true });

  await server.ok("POST", `/v1/tools/${tool.id}/rollback`, { version: 1 });
  expect(await publish("tools", tool.id)).toMatchObject({ version: 3, unchanged: false });
});

test("each copy gets a name of its own, also at once and from a copy", async () => {
  const { id, operations } = await create("tools", "book");
  const copies = await Promise.all([duplicate("tools", id), duplicate("tools", id)]);
  expect(new Set(copies.map(({ name }) => name))).toEqual(new Set(["book_copy", "book_copy_2"]));
  expect(await duplicate("tools", copies[0].id)).toMatchObject({
    name: "book_copy_3",
    operations,
    published_version: null,
  });
});

test.each([
  ["tools", "a".repeat(64), `${"a".repeat(57)}_copy_2`],
  ["agents", "Front desk", "Front desk copy 2"],
  ["agents", "📞".repeat(64), `${"📞".repeat(60)} copy 2`],
])("the second copy among %s of %s has a name that fits", async (kind, name, expected) => {
  const { id } = await create(kind, name);
  await duplicate(kind, id);
  expect((await duplicate(kind, id)).name).toBe(expected);
});
