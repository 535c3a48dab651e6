import { say } from "@patchbay/testing/operations";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { checkPage } from "./check-page.ts";
import { button, card, choose, field, openCard, saved } from "./editor-steps.ts";
import { OWNER, startConsole } from "./start-console.ts";

let app, page;
beforeAll(async () => {
  app = await startConsole();
  page = await app.setUp();
  page.context().setDefaultTimeout(10_000);
});
afterEach(() => app.expectNoProblems());
afterAll(() => app?.close());

const read = (id) => app.ok("GET", `/v1/tools/${id}`);
const kept = (tab) => tab.getByText("Kept in this browser", { exact: true }).waitFor();
const post = (body) => ({ kind: "http", config: { method: "POST", url: "http://127.0.0.1:1/", body } });

async function open(id, step, tab) {
  await tab.goto(`/tools/edit?id=${id}&step=${step}`);
  await saved(tab);
  return tab;
}

async function edit(name, operations, tab = page) {
  const { id } = await app.ok("POST", "/v1/tools", { name, operations });
  await open(id, "0", tab);
  return id;
}

test("work that a closed tab kept can be had after another tab has kept and saved its own", async () => {
  const offline = await page.context().newPage();
  const id = await edit("two_tabs", [say("old")], offline);
  await open(id, "start", page);
  await offline.route("**/trpc/**", (route) => route.abort());
  await field(offline, "Line").fill("written offline");
  await kept(offline);
  await offline.close();

  await field(page, "Name").fill("");
  await kept(page);
  await field(page, "Name").fill("two_tabs_renamed");
  await saved(page);
  await page.reload();
  await button(page, "Review the changes").click();
  await checkPage(page, "kept-by-another-tab");
  await button(page, "Add them to this draft").click();
  await expect
    .poll(() => read(id))
    .toMatchObject({ name: "two_tabs_renamed", operations: [say("written offline")] });
  await page.reload();
  await saved(page);
  expect(await button(page, "Review the changes").count()).toBe(0);
});

test("edits of a tool that was deleted become a new tool after a reload, even half typed", async () => {
  const id = await edit("doomed", [say("old")]);
  await field(page, "Line").fill("half {{args");
  await kept(page);
  await app.ok("DELETE", `/v1/tools/${id}`);
  await app.ok("POST", "/v1/tools", { name: "doomed" });
  await page.reload();
  await button(page, "Restore as a new tool").waitFor();
  await checkPage(page, "kept-after-deletion");
  await button(page, "Restore as a new tool").click();
  await page.getByRole("heading", { name: "doomed_2" }).waitFor();
  await card(page, "0").getByText("half {{args").waitFor();
});

test("an agent that is deleted while it is edited is restored with the edit", async () => {
  const { id } = await app.ok("POST", "/v1/agents", { name: "Doomed", config: { prompt: "Old." } });
  await page.goto(`/agents/edit?id=${id}`);
  await saved(page);
  await app.ok("DELETE", `/v1/agents/${id}`);
  await page.getByRole("textbox", { name: "Prompt", exact: true }).fill("New.");
  await button(page, "Restore as a new agent").click();
  await page.waitForURL((url) => url.searchParams.get("id") !== id);
  await expect
    .poll(() => app.ok("GET", `/v1/agents/${new URL(page.url()).searchParams.get("id")}`))
    .toMatchObject({ name: "Doomed", config: { prompt: "New." } });
});

test("an unfinished body follows its step, survives a reload, and holds up a test and publishing", async () => {
  const id = await edit("unfinished", [post({ old: true }), post({ old: true })]);
  await button(card(page, "0"), "JSON").click();
  await field(page, "Body as JSON").fill('{"party": ');
  await openCard(page, "0");
  await kept(page);
  await choose(page, "Actions for step 0", "Move down");
  await page.reload();
  await kept(page);
  await button(page, "Run test").click();
  await page.getByRole("region", { name: "Test" }).getByText("Step 1 has unfinished text").waitFor();
  await button(page, "Publish").click();
  await page.getByRole("dialog").getByText("Step 1 has unfinished text").waitFor();
  expect(await button(page.getByRole("dialog"), "Publish").isDisabled()).toBe(true);
  await button(page, "Cancel").click();

  await choose(page, "1 error", "This is not JSON yet");
  expect(await field(page, "Body as JSON").inputValue()).toBe('{"party": ');
  await checkPage(page, "unfinished-body");
  await field(page, "Body as JSON").fill('{"party": 2}');
  await saved(page);
  expect((await read(id)).operations.map(({ config }) => config.body)).toEqual([{ old: true }, { party: 2 }]);
});

test("a number that is not one yet is kept until it is discarded", async () => {
  await edit("numbers", [post(null)]);
  await card(page, "0").getByText("Options").click();
  await field(page, "Timeout in seconds").fill("");
  await field(page, "Accepted statuses").fill("404, 4xx");
  await kept(page);
  await page.reload();
  expect(await field(page, "Accepted statuses").inputValue()).toBe("404, 4xx");
  await choose(page, "2 errors", "Discard the unfinished text");
  await saved(page);
  expect(await field(page, "Timeout in seconds").inputValue()).toBe("20");
});

test("a change of type destroys no value, and a long integer keeps its digits", async () => {
  const body = { party: "{{vars.party}}", note: "window", table: { near: "door" }, id: 1, count: "4" };
  const id = await edit("types", [post(body)]);
  const setType = (name, label) => field(page, `Type of Value of ${name}`).selectOption({ label });
  await setType("party", "Number");
  expect(await field(page, "Value of party").inputValue()).toBe("{{vars.party}}");
  await setType("note", "Number");
  await setType("table", "None");
  await setType("table", "Fields");
  await setType("count", "Number");
  await field(page, "Value of id").clear();
  await field(page, "Value of id").pressSequentially("9007199254740993");
  await saved(page);
  await checkPage(page, "value-types");
  expect((await read(id)).operations[0].config.body).toEqual({ ...body, id: "9007199254740993", count: 4 });
});

test("a form that is no draft is not sent while a number in it is unfinished", async () => {
  const { id } = await app.ok("POST", "/v1/agents", {
    name: "Seeded",
    config: { prompt: "{{userdata.age}}" },
  });
  await page.goto(`/agents/edit?id=${id}`);
  await field(page, "Type of Value of age").selectOption("number");
  await field(page, "Value of age").fill("4o");
  await button(page, "Start call").click();
  await field(page, "Value of age").fill("40");
  await button(page, "Start call").click();
  await button(page, "New call").or(button(page, "End call")).first().waitFor();
  const { items } = await app.ok("GET", `/v1/calls?agent_id=${id}`);
  expect(await app.ok("GET", `/v1/calls/${items[0].id}`)).toMatchObject({ userdata: { age: 40 } });
});

/** The server gets the save, and then the connection stays down. */
async function loseSave(tab, line) {
  await tab.route("**/trpc/**", async (route) => {
    if (route.request().url().includes("tools.update")) await route.fetch();
    await route.abort();
  });
  await field(tab, "Line").fill(line);
  await kept(tab);
}

test.each([
  ["taken back", "old", false],
  ["taken back", "old", true],
  ["typed on from", "one two", false],
  ["typed on from", "one two", true],
])("a save whose answer was lost is %s to '%s' (reload: %s)", async (_, line, reloads) => {
  const id = await edit(`lost_${line.length}_${reloads}`, [say("old")]);
  await loseSave(page, "one");
  expect(await read(id)).toMatchObject({ operations: [say("one")] });
  await field(page, "Line").fill(line);
  await kept(page);
  if (reloads) await page.goto("about:blank");
  await page.unrouteAll({ behavior: "ignoreErrors" });
  await (reloads ? open(id, "0", page) : saved(page));
  expect(await read(id)).toMatchObject({ operations: [say(line)] });
  expect(await field(page, "Line").inputValue()).toBe(line);
});

test("the list marks a draft with unsaved work until its editor has saved it", async () => {
  const id = await edit("left_behind", [say("old")]);
  const row = page.getByRole("row", { name: "left_behind" });
  const toList = () => page.getByRole("link", { name: "Tools", exact: true }).first().click();
  await page.route("**/trpc/tools.update*", (route) => route.abort());
  await field(page, "Line").fill("new");
  await toList();
  await row.getByText("Unsaved changes in this browser").waitFor();
  await checkPage(page, "list-with-kept-work");
  await page.unrouteAll();
  await row.getByRole("link").first().click();
  await saved(page);
  expect(await read(id)).toMatchObject({ operations: [say("new")] });
  await toList();
  await row.waitFor();
  expect(await row.getByText("Unsaved changes").count()).toBe(0);
});

test("a name that is taken is unfinished text, and is never given a number", async () => {
  const body = { email: "a", phone: "b" };
  const id = await edit("twice", [post(body)]);
  const name = field(page, "Name of field 2");
  await name.fill("email");
  await field(page, "Value of phone").fill("c");
  await kept(page);
  await page.reload();
  expect(await name.inputValue()).toBe("email");
  expect(await card(page, "0").getByRole("alert").allTextContents()).toEqual(["This name is taken."]);
  await button(page, "Run test").click();
  await page.getByRole("region", { name: "Test" }).getByText("Step 0 has unfinished text").waitFor();
  expect((await read(id)).operations[0].config.body).toEqual({ email: "a", phone: "c" });

  await button(page, "Remove email").click();
  await field(page, "Name of field 1").press("Enter");
  await saved(page);
  expect((await read(id)).operations[0].config.body).toEqual({ email: "c" });
  await field(page, "Name of field 1").fill("7");
  await field(page, "Name of field 1").blur();
  await saved(page);
  expect((await read(id)).operations[0].config.body).toEqual({ 7: "c" });
});

test("when the session runs out, there is a sign-in form, and the work goes on after it", async () => {
  async function signIn() {
    await page.getByLabel("Email").fill(OWNER.email);
    await page.getByLabel("Password").fill(OWNER.password);
    await checkPage(page, "session-ended");
    await button(page, "Sign in").click();
  }
  const id = await edit("expired", [say("old")]);
  await page.route("**/trpc/tools.update*", (route) => route.abort());
  await field(page, "Line").fill("typed too late");
  await kept(page);
  await page.context().clearCookies();
  await page.unrouteAll();
  await signIn();
  await saved(page);
  expect(await read(id)).toMatchObject({ operations: [say("typed too late")] });

  await button(page, "Publish").click();
  await field(page, "What changed").fill("Typed in a dialog");
  await page.getByText("The first version").waitFor();
  await page.context().clearCookies();
  await signIn();
  await button(page.getByRole("dialog"), "Publish").click();
  await page.getByText("Live v1").waitFor();
  expect(await app.ok("GET", `/v1/tools/${id}/versions/1`)).toMatchObject({ changelog: "Typed in a dialog" });
});
