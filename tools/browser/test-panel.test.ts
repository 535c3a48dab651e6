import { say } from "@patchbay/testing/operations";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { checkPage } from "./check-page.ts";
import { button, choose, field, openCard, openTab, saved } from "./editor-steps.ts";
import { startConsole } from "./start-console.ts";

let app, page, panel;
beforeAll(async () => {
  app = await startConsole();
  page = await app.setUp();
  page.context().setDefaultTimeout(10_000);
  panel = page.getByRole("region", { name: "Test" });
});
afterEach(() => app.expectNoProblems());
afterAll(() => app?.close());

const get = (path) => ({ kind: "http", config: { method: "GET", url: `http://127.0.0.1:1/${path}` } });

async function edit(tool) {
  const { id } = await app.ok("POST", "/v1/tools", tool);
  await page.goto(`/tools/edit?id=${id}`);
  await saved(page);
  return id;
}

async function run() {
  const answer = page.waitForResponse("**/trpc/tools.run*");
  await button(page, "Run test").click();
  return (await (await answer).json()).result.data;
}

async function mock(step, text) {
  const fold = panel.locator("details", { hasText: `Answer to step ${step}` });
  await fold.locator("summary").click();
  await button(fold, "JSON").click();
  await field(fold, "Body as JSON").fill(text);
  await fold.locator("summary").click();
}

async function saveTest(id, name) {
  const { id: runId } = await app.ok("POST", `/v1/tools/${id}/run`, {});
  await app.ok("POST", `/v1/runs/${runId}/save-as-test`, { name });
}

test("a mock follows its step through a move, a deletion and an undo", async () => {
  await edit({ name: "mocks", operations: [get("a"), get("b")] });
  const answers = async () => (await run()).steps.map(({ detail }) => detail.response.body);
  await field(page, "Mock the answers").click();
  await mock("0", '{"from": "a"}');
  await mock("1", '{"from": "b"}');
  await choose(page, "Actions for step 0", "Move down");
  expect(await answers()).toEqual([{ from: "b" }, { from: "a" }]);
  await choose(page, "Actions for step 0", "Delete");
  await panel.getByText("The draft has changed since").waitFor();
  expect(await answers()).toEqual([{ from: "a" }]);
  await button(page, "Undo").click();
  expect(await answers()).toEqual([{ from: "b" }, { from: "a" }]);
});

test("an unfinished input is kept on leaving the page, and holds up the run", async () => {
  await edit({ name: "half_mocked", operations: [get("a")] });
  await field(page, "Mock the answers").click();
  await mock("0", '{"from": ');
  await page.getByRole("link", { name: "Tools" }).first().click();
  await page.getByRole("link", { name: "half_mocked" }).click();
  expect(await field(panel, "Body as JSON").inputValue()).toBe('{"from": ');
  await button(page, "Run test").click();
  await panel.getByText("An input is unfinished").waitFor();
  await checkPage(page, "unfinished-input");
  await field(page, "Mock the answers").click();
  expect(await run()).toMatchObject({ ok: false });
});

test("two values with the same last name are published under two keys", async () => {
  const id = await edit({ name: "two_ids", operations: [get("a")] });
  await field(page, "Mock the answers").click();
  await mock("0", '{"a": {"id": "first"}, "b": {"id": "second"}}');
  await run();
  for (const value of ["first", "second"]) {
    await panel
      .getByRole("button", { name: new RegExp(`id.*${value}`) })
      .first()
      .click();
    await button(page, "Publish value").click();
  }
  await expect
    .poll(async () => (await app.ok("GET", `/v1/tools/${id}`)).operations[0].publish_fields)
    .toMatchObject([
      { path: "a.id", key: "id" },
      { path: "b.id", key: "b_id" },
    ]);
});

test("a run gets the inputs that are shown, with every digit", async () => {
  const properties = { size: { type: "string" }, order: { type: "integer" } };
  await edit({ name: "shown", json_schema: { type: "object", properties }, operations: [say("Hi")] });
  await field(panel, "size (optional)").fill("large");
  await field(panel, "order (optional)").fill("9007199254740993");
  await button(page, /^The model calls/).click();
  await field(page, "Type of size").selectOption("boolean");
  await panel.getByRole("combobox", { name: "size (optional)" }).waitFor();
  expect((await run()).input.arguments).toEqual({ order: "9007199254740993" });

  await panel.getByText("Userdata and vars").click();
  await button(panel.getByRole("group", { name: "userdata" }), "Add key").click();
  await field(panel, "Name of field 1").fill("tier");
  await field(panel, "Value of tier").fill("gold");
  await panel.getByText("Userdata and vars").click();
  await panel.locator("summary").getByText("tier = gold").waitFor();
});

test("the Tests tab follows an undo, and the publish dialog deletes a test", async () => {
  const id = await edit({ name: "undone", operations: [say("Hello")] });
  await saveTest(id, "Greets");
  await openCard(page, "0");
  await field(page, "Line").fill("Goodbye");
  await openTab(page, "Tests");
  await page.getByText("0 of 1 pass").waitFor();
  await button(page, "Undo").click();
  await page.getByText("1 of 1 pass").waitFor();
  await button(page, "Redo").click();

  await button(page, "Publish").click();
  await button(page.getByRole("dialog"), "Delete").click();
  await button(page.getByRole("dialog", { name: "Delete Greets?" }), "Delete").click();
  await button(page.getByRole("dialog"), "Publish").click();
  await page.getByText("Live v1").waitFor();
});

test("a test that expects a failure says so", async () => {
  await edit({ name: "refuses", operations: [{ kind: "fail", config: { message: "No tables." } }] });
  await run();
  await button(page, "Save as test").click();
  await panel.getByText("It expects the run to fail").waitFor();
  await openTab(page, "Tests");
  await page
    .getByRole("group", { name: /^Run of / })
    .getByText(/Expects a failure.*No tables/)
    .waitFor();
  await checkPage(page, "test-expects-failure");
});

test("an import says when it uses a secret that was there", async () => {
  await page.goto("/tools");
  for (const said of ["Stored the secret", "Uses the existing secret"]) {
    await button(page, "Import").click();
    await field(page, "A cURL command or an OpenAPI document").fill(
      "curl https://api.shop.example/orders -H 'X-Api-Key: key-0123456789'",
    );
    await button(page, "Continue").click();
    await page.getByText(`${said} SHOP_API_KEY`).waitFor();
    await button(page, "Done").click();
  }
});

/** Changes a draft behind the editor's back, and keeps it from finding out before `act` is done. */
async function changeUnseen(plural, id, changes, act) {
  let release;
  const acted = new Promise((resolve) => (release = resolve));
  await page.route(`**/trpc/*${plural}.get*`, async (route) => {
    await acted;
    await route.continue();
  });
  await app.ok("PATCH", `/v1/${plural}/${id}`, changes);
  await act();
  release();
  await page.getByText("This draft was changed elsewhere, so nothing was run.").waitFor();
  await page.unrouteAll({ behavior: "wait" });
}

test("a draft that was changed elsewhere is shown before it is run", async () => {
  const id = await edit({ name: "stale", operations: [say("seen")] });
  await changeUnseen("tools", id, { operations: [say("newer line")] }, () =>
    Promise.all([page.waitForResponse("**/trpc/tools.run*"), button(page, "Run test").click()]),
  );
  await page.getByText("newer line").waitFor();
  expect((await app.ok("GET", `/v1/tools/${id}/runs`)).items).toEqual([]);
  await expect(app.ok("POST", `/v1/tools/${id}/run`, { revision: 1 })).rejects.toThrow("409");
  expect((await run()).outputs).toMatchObject([say("newer line").config]);
});

test("the playground starts no call with a draft that was changed elsewhere", async () => {
  const { id } = await app.ok("POST", "/v1/agents", { name: "Stale", config: { prompt: "Seen." } });
  await page.goto(`/agents/edit?id=${id}`);
  await saved(page);
  await changeUnseen("agents", id, { config: { prompt: "Newer." } }, () =>
    button(page, "Start call").click(),
  );
  await expect
    .poll(() => page.getByRole("textbox", { name: "Prompt", exact: true }).inputValue())
    .toBe("Newer.");
  expect((await app.ok("GET", `/v1/calls?agent_id=${id}`)).items).toEqual([]);
});
