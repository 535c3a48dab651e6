import { PLATFORMS } from "@patchbay/platforms";
import { describe, expect, test } from "vitest";
import { BOOKED, clinic, CONVERSATIONS, server } from "./platform-clients.test-helper.ts";

describe.each(PLATFORMS)("$name", ({ name, path }) => {
  const converse = CONVERSATIONS[name];
  const { hasRequestIds = false, end: reportsItsEnd } = converse({});

  test("tells the URL that it serves, and lacks nothing once it is set up", async () => {
    const { id } = await clinic();
    const { platforms } = await server.ok("GET", `/v1/agents/${id}/platforms`);
    expect(platforms.find(({ platform }) => platform === name)).toMatchObject({
      url: `${server.url}${path}/${id}`,
      missing: null,
    });
  });

  test("refuses a wrong key on every route, and does nothing", async () => {
    const { book, bookings, calls, ...caller } = await clinic();
    const { start, run, end } = converse({ ...caller, key: "another-key" });
    for (const send of [start, () => run(book.name, { slot: 1 }, "a"), end].filter(Boolean))
      await expect(send()).rejects.toMatchObject({ status: 401 });
    expect({ calls: await calls(), sent: bookings.requests }).toEqual({ calls: [], sent: [] });
  });

  test("runs a tool, and has its model say the tool's line", async () => {
    const { book, bookings, ...caller } = await clinic();
    expect(await converse(caller).run(book.name, { slot: 1 }, "a")).toEqual({ result: BOOKED });
    expect(bookings.requests).toMatchObject([{ url: "/1" }]);
  });

  test("tells its model of a tool that failed, and goes on", async () => {
    const { book, ...caller } = await clinic();
    const { run } = converse(caller);
    expect(await run(book.name, { slot: ".." }, "a")).toEqual({ error: expect.stringContaining("failed") });
    expect(await run(book.name, { slot: 1 }, "b")).toEqual({ result: BOOKED });
  });

  test("does not act twice on a repeated request: by its id or, where it has none, as the tool is once", async () => {
    const { book, bookings, ...caller } = await clinic({ once: !hasRequestIds });
    const { run } = converse(caller);
    expect(await run(book.name, { slot: 1 }, "a")).toEqual({ result: BOOKED });
    expect(await run(book.name, { slot: 1 }, "a")).toEqual({
      result: hasRequestIds ? BOOKED : expect.stringContaining(BOOKED),
    });
    expect(bookings.requests).toHaveLength(1);
  });

  test("a conversation is one call, which ends and leaves its userdata on the caller's record", async () => {
    const { book, calls, ...caller } = await clinic();
    const { start, run, end } = converse(caller);
    await start?.();
    await run(book.name, { slot: 1 }, "a");
    await end?.();
    expect(await calls()).toMatchObject([
      { status: "ended", contact_key: caller.number, contact_userdata: { ref: "B-1" } },
    ]);
  });

  if (!reportsItsEnd) return;

  test("keeps the report, and starts the next call with what was learned", async () => {
    const { book, calls, ...caller } = await clinic();
    const { start, run, end } = converse(caller);
    await start();
    await run(book.name, { slot: 1 }, "a");
    await end();
    const items = [
      { role: "assistant", text: "Hi" },
      { role: "user", text: "Book" },
    ];
    expect(await calls()).toMatchObject([{ status: "ended", summary: "Booked.", items }]);
    expect(await converse({ ...caller, callId: "second" }).start()).toMatchObject({ ref: "B-1" });
  });
});
