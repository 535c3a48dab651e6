import { expect, test } from "vitest";
import { z } from "zod";
import { DraftStore } from "./draft-store.ts";

function setUp() {
  const server = { saved: { value: { name: "a" }, revision: 1 }, losesAnswer: false };
  let shelved;
  const options = {
    schema: z.object({ name: z.string().min(1) }),
    shelf: { read: () => shelved, keep: (unsaved) => ((shelved = unsaved), true) },
    async save({ value, revision }) {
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
