import { OPERATION_KINDS } from "@patchbay/definitions";
import { expect, test } from "vitest";
import { checkPage } from "./check-page.ts";
import { button, card, choose, confirmPublish, field, openCard, openTab, saved } from "./editor-steps.ts";
import { OWNER } from "./start-console.ts";
import { suiteConsole } from "./suite-console.ts";

const { app, page } = await suiteConsole();

const say = (text) => ({ kind: "say", config: { text } });
const linesOf = async (id) =>
  (await app.ok("GET", `/v1/tools/${id}`)).operations.map(({ config }) => config.text);

async function retype(editor, text) {
  await editor.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

async function edit(name, operations) {
  const { id } = await app.ok("POST", "/v1/tools", { name, operations });
  await page.goto(`/tools/edit?id=${id}`);
  await saved(page);
  return id;
}

test("steps are moved, duplicated and deleted, and each change is undone", async () => {
  const id = await edit("reorder", [say("a"), say("b")]);
  const expectLines = (...lines) => expect.poll(() => linesOf(id)).toEqual(lines);
  await choose(page, "Actions for step 0", "Duplicate");
  await field(page, "Line").fill("c");
  await expectLines("a", "c", "b");
  await card(page, "1").getByRole("button").first().press("Alt+ArrowDown");
  await expectLines("a", "b", "c");
  await card(page, "2").getByRole("button").first().dragTo(page.locator('[data-gap="0"]'));
  await expectLines("c", "a", "b");
  await choose(page, "Actions for step 1", "Delete");
  await expectLines("c", "b");
  await button(page, "Undo").click();
  await page.keyboard.press("Control+z");
  await expectLines("a", "b", "c");
  await page.keyboard.press("Control+Shift+z");
  await expectLines("c", "a", "b");
});

test("{{ offers what is in scope, and a finding shows on its field", async () => {
  const set = (key) => ({ kind: "set_variable", config: { store: "tooldata", key, value: 1 } });
  await edit("scope", [set("early"), say(""), set("late")]);
  await openCard(page, "1");
  await field(page, "Line").pressSequentially("Hi {{toold");
  await expect
    .poll(() => page.getByRole("listbox").getByRole("option").allInnerTexts())
    .toEqual([expect.stringContaining("tooldata.early")]);
  await checkPage(page, "tool-completion");
  await page.keyboard.press("Tab");
  await page.keyboard.type(" and {{tooldata.late}}");
  expect(await field(page, "Line").inputValue()).toBe("Hi {{tooldata.early}} and {{tooldata.late}}");
  await card(page, "1").getByText("Nothing earlier publishes the tooldata key 'late'").waitFor();
  await button(page, "Publish").click();
  await page.getByRole("dialog").getByText("Nothing earlier publishes").waitFor();
  expect(await button(page.getByRole("dialog"), "Publish").isDisabled()).toBe(true);
});

test("every kind of operation has a form", async () => {
  await edit("kinds", []);
  for (const [index] of OPERATION_KINDS.entries()) {
    await button(page, "Add step").click();
    await page.getByRole("menuitem").nth(index).click();
    await card(page, "0").getByText("Options").click();
    await field(page, "Go on if this step fails").waitFor();
    if (index < 2) await checkPage(page, `tool-kind-${index}`);
    await choose(page, "Actions for step 0", "Delete");
  }
});

test("code that does not compile is reported, and a mock answers in place of the endpoint", async () => {
  await edit("mocked", [{ kind: "http", config: { method: "GET", url: "http://127.0.0.1:1/" } }]);
  await field(page, "Mock the answers").click();
  await button(page, "Run test").click();
  await page.getByText("Succeeded").waitFor();
  await choose(page, "Add step", "Run code");
  await retype(page.getByRole("textbox", { name: "TypeScript" }), "export default (");
  await card(page, "1").getByRole("alert").waitFor();
});

test("the JSON view edits the same draft, and keeps text that is not valid yet", async () => {
  const id = await edit("as_json", [say("form")]);
  await openTab(page, "JSON");
  const text = page.getByRole("textbox", { name: "Definition as JSON" });
  await text.getByText('"form"').waitFor();
  await retype(text, JSON.stringify({ name: "as_json", operations: [say("json")] }));
  await expect.poll(() => linesOf(id)).toEqual(["json"]);
  await retype(text, '{"name": "as_json", "operations": 5}');
  await page.reload();
  await text.getByText("5").waitFor();
  await checkPage(page, "tool-json");
  await openTab(page, "Flow");
  await button(page, "Discard that text").click();
  await card(page, "0").getByText("json").waitFor();
});

test("a draft that cannot be saved survives a reload and leaving the page", async () => {
  const id = await edit("unsaved", [say("old")]);
  await openCard(page, "0");
  await field(page, "Line").fill("half {{args");
  await page.reload();
  expect(await field(page, "Line").inputValue()).toBe("half {{args");
  await field(page, "Line").fill("more {{args");
  await page.getByRole("navigation").getByRole("link", { name: "Tools" }).click();
  await page.getByRole("link", { name: "unsaved" }).click();
  await card(page, "0").getByText("more {{args").waitFor();
  await page.getByText("Kept in this browser").waitFor();
  expect(await linesOf(id)).toEqual(["old"]);
});

test("a second editor's change is shown, with a choice", async () => {
  const id = await edit("shared", [say("old")]);
  await openCard(page, "0");
  async function clash(theirs, mine, choice) {
    await app.ok("PATCH", `/v1/tools/${id}`, theirs);
    await field(page, "Line").fill(mine);
    await button(page, "Compare and choose").click();
    if (choice === "Keep both") await checkPage(page, "tool-conflict");
    else expect(await button(page, "Keep both").count()).toBe(0);
    await button(page, choice).click();
    await saved(page);
  }
  await clash({ description: "theirs" }, "mine", "Keep both");
  expect(await app.ok("GET", `/v1/tools/${id}`)).toMatchObject({
    description: "theirs",
    operations: [say("mine")],
  });
  await clash({ operations: [say("theirs")] }, "mine again", "Use theirs");
  expect(await field(page, "Line").inputValue()).toBe("theirs");
  await clash({ operations: [say("theirs again")] }, "the last word", "Overwrite with mine");
  expect(await linesOf(id)).toEqual(["the last word"]);
});

test("publishing moves an agent to the new version without its draft edits, and a rollback goes back", async () => {
  const id = await edit("versioned", [say("one")]);
  await app.ok("POST", `/v1/tools/${id}/publish`, {});
  const config = { prompt: "live", tools: [{ tool_id: id }] };
  const agent = `/v1/agents/${(await app.ok("POST", "/v1/agents", { name: "User", config })).id}`;
  await app.ok("POST", `${agent}/publish`, {});
  await app.ok("PATCH", agent, { config: { ...config, prompt: "not ready" } });

  await openCard(page, "0");
  await field(page, "Line").fill("two");
  await button(page, "Publish").click();
  await page.getByText("The edits in its draft stay unpublished.").waitFor();
  await page.getByRole("dialog").getByText("text: one").waitFor();
  await confirmPublish(page);
  expect(await app.ok("GET", `${agent}/versions/2`)).toMatchObject({
    live: true,
    pins: { [id]: 2 },
    definition: { config: { prompt: "live" } },
  });

  await openTab(page, "Versions");
  await button(page, /^Version 1/).click();
  await button(page, "Roll back to this").waitFor();
  await checkPage(page, "tool-versions");
  await button(page, "Roll back to this").click();
  await page.getByRole("dialog").getByRole("switch", { name: "User" }).click();
  await button(page, "Make live").click();
  await page.getByText("Live v1").waitFor();
  await openTab(page, "Agents");
  await button(page, "Use version 1").click();
  await confirmPublish(page);
  await expect.poll(async () => (await app.ok("GET", agent)).pins[0].version).toBe(1);
  expect(await linesOf(id)).toEqual(["two"]);
});

test("a name that is taken shows on its field, and a tool that is gone says so", async () => {
  const id = await edit("renamed", []);
  await field(page, "Name").fill("book_appointment");
  await page.getByRole("group", { name: "The model calls" }).getByText("already named").waitFor();
  await field(page, "Name").fill("renamed_again");
  await saved(page);
  await choose(page, "Actions for this tool", "Delete");
  await button(page, "Delete").click();
  await page.getByRole("heading", { name: "Tools" }).waitFor();
  await page.goto(`/tools/edit?id=${id}`);
  await page.getByText("Not found in this workspace").waitFor();
});

test("a viewer reads a tool and can change nothing", async () => {
  await page.goto("/members");
  await button(page, "Invite").click();
  await page.getByLabel("Email").fill("viewer@example.com");
  await field(page, "Role").selectOption("viewer");
  await button(page, "Create link").click();
  const viewer = await app.newPage();
  await viewer.goto(await page.getByText("/join#").innerText());
  await viewer.getByLabel("Your name").fill("Test Viewer");
  await viewer.getByLabel("Password").fill(OWNER.password);
  await button(viewer, "Join").click();
  await viewer.getByRole("navigation").getByRole("link", { name: "Tools" }).click();
  await viewer.getByRole("link", { name: "look_up_patient" }).click();
  await openCard(viewer, "0");
  expect(await field(viewer, "URL").isDisabled()).toBe(true);
  expect(await button(viewer, /^(Publish|Run test|Add step|\d+ errors?)$/).count()).toBe(0);
  await checkPage(viewer, "tool-viewer");
  await viewer.close();
});
