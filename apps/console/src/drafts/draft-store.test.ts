import { describe, expect, test } from "vitest";
import { z } from "zod";
import { DraftStore } from "./draft-store.ts";
import { addsNothing } from "./unsaved-work.ts";

function setUp() {
  const server = { saved: { value: { name: "a" }, revision: 1 }, losesAnswer: false, isDown: false };
  let shelved;
  const options = {
    schema: z.object({ name: z.string().min(1) }),
    shelf: { read: () => shelved, keep: (unsaved) => ((shelved = unsaved), true) },
    async save({ value, revision }) {
      if (server.isDown) throw new Error("down");
      if (revision !== server.saved.revision) return { theirs: server.saved };
      server.saved = { value, revision: revision + 1 };
      if (server.losesAnswer) throw new Error("lost");
      return server.saved;
    },
  };
  return { server, open: () => new DraftStore(server.saved, options) };
}

test("a run of keystrokes is one undo", () => {
  const store = setUp().open();
  for (const name of ["ab", "abc"]) store.write(["name"], name);
  store.undo();
  expect(store.value.name).toBe("a");
  store.redo();
  expect(store.value.name).toBe("abc");
});

test("what is typed during a save is saved after it", async () => {
  const { server, open } = setUp();
  const store = open();
  store.write(["name"], "b");
  const saving = store.save();
  await Promise.resolve();
  store.write(["name"], "c");
  expect(await saving).toBe(true);
  expect(server.saved).toEqual({ value: { name: "c" }, revision: 3 });
});

test("a save whose answer was lost is no conflict", async () => {
  const { server, open } = setUp();
  const store = open();
  server.losesAnswer = true;
  store.write(["name"], "b");
  expect(await store.save()).toBe(false);
  expect(await store.save()).toBe(true);
});

test("work that was kept in the browser meets a newer draft as a conflict", async () => {
  const { server, open } = setUp();
  const store = open();
  store.write(["name"], "");
  expect(await store.save()).toBe(false);
  server.saved = { value: { name: "theirs" }, revision: 2 };
  const reopened = open();
  expect({ name: reopened.value.name, theirs: reopened.state.theirs }).toEqual({
    name: "",
    theirs: server.saved,
  });
  reopened.resolve(server.saved.value);
  reopened.undo();
  expect(reopened.value.name).toBe("");
});

async function loseSave(store, server, name) {
  server.losesAnswer = true;
  store.write(["name"], name);
  expect(await store.save()).toBe(false);
  server.losesAnswer = false;
}

describe.each([
  ["by the retry", (store) => store],
  ["by a refresh", (store, { server }) => (store.receive(server.saved), store)],
  ["after a reload", (store, { open }) => (store.shelve(), open())],
])("a save whose answer was lost is found %s", (_, find) => {
  test.each([
    ["taken back by typing", (store) => store.write(["name"], "a"), "a"],
    ["undone", (store) => store.undo(), "a"],
    ["typed on from", (store) => store.write(["name"], "one two"), "one two"],
  ])("and can be %s", async (_how, edit, name) => {
    const world = setUp();
    const first = world.open();
    await loseSave(first, world.server, "one");
    edit(first);
    expect(first.isSaved).toBe(false);
    const store = find(first, world);
    expect(await store.save()).toBe(true);
    expect([store.value, world.server.saved.value]).toEqual([{ name }, { name }]);
  });
});

test("a save that is taken back before it arrives can no longer arrive", async () => {
  const { server, open } = setUp();
  const store = open();
  server.isDown = true;
  await loseSave(store, server, "late");
  server.isDown = false;
  store.undo();
  expect(await store.save()).toBe(true);
  expect(server.saved).toEqual({ value: { name: "a" }, revision: 2 });
});

test("the save that arrived is known among many that did not", async () => {
  const { server, open } = setUp();
  const store = open();
  for (const name of ["b", "c", "d", "e"]) {
    server.isDown = name !== "c";
    await loseSave(store, server, name);
  }
  server.isDown = false;
  expect(await store.save()).toBe(true);
  expect(server.saved).toEqual({ value: { name: "e" }, revision: 3 });
});

test("another editor's save after a lost answer is still a conflict", async () => {
  const { server, open } = setUp();
  const store = open();
  await loseSave(store, server, "one");
  server.saved = { value: { name: "theirs" }, revision: 3 };
  store.undo();
  expect(await store.save()).toBe(false);
  expect(store.state.theirs).toEqual({ value: { name: "theirs" }, revision: 3 });
});

test("a closed tab's taking back of a lost save is work that the server lacks", async () => {
  const { server, open } = setUp();
  const store = open();
  await loseSave(store, server, "one");
  expect(addsNothing(store.work, server.saved)).toBe(true);
  store.undo();
  expect(addsNothing(store.work, server.saved)).toBe(false);
});
