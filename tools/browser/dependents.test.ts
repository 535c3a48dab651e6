import { startCarrier } from "@patchbay/testing/start-carrier";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { checkPage } from "./check-page.ts";
import { button, choose, confirmPublish, field, openTab, saved } from "./editor-steps.ts";
import { NEXT_REFRESH, startConsole } from "./start-console.ts";

const model = { provider: "openai-compatible", name: "unused", base_url: "http://127.0.0.1:1/v1" };
const say = (text) => [{ kind: "say", config: { text } }];
const send = (secret) => [
  {
    kind: "http",
    config: { method: "GET", url: "https://crm.example/a", headers: { "X-Key": `{{secrets.${secret}}}` } },
  },
];

let app, page, carrier;
beforeAll(async () => {
  [app, carrier] = await Promise.all([startConsole(), startCarrier()]);
  page = await app.setUp();
  await page.setViewportSize({ width: 1280, height: 860 });
});
afterEach(() => app.expectNoProblems());
afterAll(() => Promise.all([app?.close(), carrier?.close()]));

const dialog = () => page.getByRole("dialog");
const closed = () => dialog().waitFor({ state: "hidden" });
const expectAffected = (...lines) =>
  expect
    .poll(() =>
      dialog().getByRole("group", { name: "What this affects" }).getByRole("listitem").allTextContents(),
    )
    .toEqual(lines.map((line) => expect.stringMatching(line)));

async function publish(kind, definition, id?) {
  const saved = await (id
    ? app.ok("PATCH", `/v1/${kind}/${id}`, definition)
    : app.ok("POST", `/v1/${kind}`, definition));
  await app.ok("POST", `/v1/${kind}/${saved.id}/publish`);
  return saved.id;
}

async function openRollback(version) {
  await openTab(page, "Versions");
  await button(page, new RegExp(`^Version ${version}`)).click();
  await button(page, "Roll back to this").click();
}

test("a secret's dialogs say what would fail now, and what fails is not called live", async () => {
  await app.ok("POST", "/v1/secrets", { name: "CRM_KEY", value: "a-long-value" });
  await page.goto("/secrets");
  await button(page, "Delete CRM_KEY").click();
  await dialog().getByText("Nothing else is affected.").waitFor();
  await button(page, "Cancel").click();

  const tool = await publish("tools", { name: "look_up", operations: send("CRM_KEY") });
  const agent = await publish("agents", { name: "Desk", config: { model, tools: [{ tool_id: tool }] } });
  await publish("agents", {
    name: "Front",
    config: { model, handoffs: [{ name: "to_desk", agent_id: agent }] },
  });
  const affected = [/^Tool look_upWould fail/, /^Agent DeskWould fail/, /^Handoff from FrontAffected/];
  await button(page, "Delete CRM_KEY").click();
  await expectAffected(...affected);
  await checkPage(page, "impact-secret-delete");
  await button(page, "Cancel").click();

  await button(page, "Edit CRM_KEY").click();
  await field(page, "Allowed hosts").fill("other.example");
  await expectAffected(...affected);
  await checkPage(page, "impact-secret-hosts");
  await button(page, "Save").click();
  await closed();

  await page.getByRole("navigation").getByRole("link", { name: "Agents" }).click();
  await page.getByRole("row", { name: /Desk.*Failing v1.*may not be sent to crm.example/ }).waitFor();
  await checkPage(page, "impact-agents");
  await page.goto(`/tools/edit?id=${tool}&tab=versions`);
  await page.getByRole("alert").getByText("may not be sent to crm.example").waitFor();
  await button(page, /^Version 1 Failing/).waitFor();
  expect(await page.getByText(/^Live/).count()).toBe(0);
  await checkPage(page, "impact-failing-tool");
});

test("a rollback moves the agents too, and is refused if its secret is gone", async () => {
  await app.ok("POST", "/v1/secrets", { name: "OLD_KEY", value: "a-long-value" });
  const tool = await publish("tools", { name: "greet", operations: send("OLD_KEY") });
  for (const text of ["two", "three"]) await publish("tools", { operations: say(text) }, tool);
  const agent = await publish("agents", { name: "Greeter", config: { tools: [{ tool_id: tool }] } });
  await app.ok("DELETE", "/v1/secrets/OLD_KEY");

  await page.goto(`/tools/edit?id=${tool}`);
  await openRollback(1);
  await expectAffected(/greet.*'OLD_KEY' is deleted/, /Greeter.*'OLD_KEY' is deleted/);
  expect(await button(page, "Make live").isDisabled()).toBe(true);
  await checkPage(page, "impact-rollback-refused");
  await button(page, "Cancel").click();

  await openRollback(2);
  await expectAffected(/Greeter.*moves to version 2/);
  await button(page, "Make live").click();
  await closed();
  expect((await app.ok("GET", `/v1/agents/${agent}`)).pins).toMatchObject([{ version: 2, behind: false }]);

  await button(page, "Publish").click();
  await dialog().getByRole("switch", { name: "Greeter" }).click();
  await expectAffected(/Greeter.*keeps version 2/);
  await checkPage(page, "impact-publish");
  await button(page, "Cancel").click();

  await choose(page, "Actions for this tool", "Delete");
  await expectAffected(/Greeter.*keeps version 2.*cannot be published/);
  await button(dialog(), "Delete").click();
  await page.getByRole("heading", { name: "Tools" }).waitFor();
  await page.goto(`/agents/edit?id=${agent}&tab=tools`);
  await page.getByText("greet (deleted)").waitFor();
  expect(await page.getByRole("main").innerText()).not.toContain(tool);
  await checkPage(page, "impact-deleted-tool");
  await button(page, "Detach greet (deleted)").click();
  await button(page, "Publish").click();
  await dialog().getByText("tool_id: greet (deleted)").waitFor();
  expect(await dialog().innerText()).not.toContain(tool);
});

test("an agent, a number and an account name the numbers and batches that need them", async () => {
  const agent = await publish("agents", { name: "Caller", config: { model } });
  await carrier.install(app, agent);
  const later = new Date(Date.now() + 2 * 86_400_000).toUTCString().slice(0, 3).toLowerCase();
  await app.ok("POST", "/v1/calls/batches", {
    name: "Recall",
    agent_id: agent,
    from: carrier.number,
    recipients: [{ to: "+14155550123" }],
    calling_hours: { timezone: "UTC", start: "09:00", end: "10:00", days: [later] },
  });
  await page.goto(`/agents/edit?id=${agent}`);
  await choose(page, "Actions for this agent", "Delete");
  await expectAffected(/^Number \+15555550100Would fail/, /^Batch RecallWould fail/);
  expect(await button(dialog(), "Delete").isDisabled()).toBe(true);
  await checkPage(page, "impact-agent-delete");

  await page.goto("/phone");
  await button(page, /^Remove \+/).click();
  await expectAffected(/^Batch RecallWould fail/, /^Agent CallerAffected/);
  await button(page, "Cancel").click();
  await button(page, /^Disconnect AC/).click();
  await expectAffected(/^Batch Recall/, /^Number .*removed with its account/, /^Agent Caller/);
  await checkPage(page, "impact-account");

  await app.ok("DELETE", `/v1/secrets/TWILIO_${carrier.accountSid}`);
  await page.reload();
  await page.getByRole("row", { name: /Caller.*Its Twilio account fails/ }).waitFor();
  await checkPage(page, "impact-phone");
});

test("a required variable gets its value in the Platforms tab", async () => {
  const config = { vars: [{ name: "branch", required: true }], platforms: { vapi: { assistant_id: "a" } } };
  const id = await publish("agents", { name: "Branches", config });
  await page.goto(`/agents/edit?id=${id}&tab=platforms&platform=vapi`);
  await page.getByText("lacks a value for the required variable 'branch'").waitFor();
  await page.getByText("Failing v1").waitFor();
  await checkPage(page, "impact-platforms");
  await field(page, "branch").fill("North");
  await saved(page);
  await button(page, "Publish").click();
  await confirmPublish(page);
  await page.getByText("Live v2").waitFor();
  await page.getByText("lacks a value").waitFor({ state: "detached" });
  expect((await app.ok("GET", `/v1/agents/${id}`)).config.platforms.vars).toEqual({ branch: "North" });
});

test("an unchanged draft has nothing to publish, and each copy has its own name", async () => {
  const id = await publish("tools", { name: "same", operations: say("Hi") });
  for (const name of ["same_copy", "same_copy_2"]) {
    await page.goto(`/tools/edit?id=${id}`);
    await choose(page, "Actions for this tool", "Duplicate");
    await page.getByRole("heading", { name, exact: true }).waitFor();
  }
  await page.goto(`/tools/edit?id=${id}`);
  await button(page, "Publish").click();
  await dialog().getByText("Nothing to publish").waitFor();
  expect(await button(dialog(), "Publish").isDisabled()).toBe(true);
  await checkPage(page, "impact-nothing");
});

test("a secret's dialog undoes nothing that was done while it was open", async () => {
  const stored = async () => (await app.ok("GET", "/v1/secrets")).items.find(({ name }) => name === "SHARED");
  const add = (host) =>
    app.ok("POST", "/v1/secrets", { name: "SHARED", value: "a-long-value", allowed_hosts: [host] });
  await add("old.example");
  await page.goto("/secrets");
  await button(page, "Edit SHARED").click();
  await app.ok("PATCH", "/v1/secrets/SHARED", { allowed_hosts: ["new.example"] });
  await field(page, "Value").fill("another-value");
  await button(page, "Save").click();
  await closed();
  expect((await stored()).allowed_hosts).toEqual(["new.example"]);

  await button(page, "Edit SHARED").click();
  await app.ok("DELETE", "/v1/secrets/SHARED");
  await field(page, "Value").fill("a-third-value");
  await button(page, "Save").click();
  await dialog().getByText("does not exist").waitFor();
  expect(await stored()).toBeUndefined();

  await page.reload();
  await button(page, "New secret").click();
  await field(page, "Name").fill("SHARED");
  await field(page, "Value").fill("my-own-value");
  await page.route("**/trpc/secrets.put*", (route) => add("theirs.example").then(() => route.continue()), {
    times: 1,
  });
  await button(page, "Save").click();
  await dialog().getByText("A secret is already named 'SHARED'").waitFor();
  expect((await stored()).allowed_hosts).toEqual(["theirs.example"]);
});

test("after a lost answer, the dialogs say only what is known", async () => {
  const loseAnswer = (procedure) =>
    page.route(`**/trpc/${procedure}*`, (route) => route.fetch().then(() => route.abort()), { times: 1 });
  const tool = await publish("tools", { name: "sell", operations: say("One") });
  const agent = await publish("agents", { name: "Shop", config: { tools: [{ tool_id: tool }] } });
  const pinned = async () => (await app.ok("GET", `/v1/agents/${agent}`)).pins[0].version;
  await app.ok("PATCH", `/v1/tools/${tool}`, { operations: say("Two") });
  await page.goto(`/tools/edit?id=${tool}`);
  await button(page, "Publish").click();
  await loseAnswer("agents.updatePin");
  await button(dialog(), "Publish").click();
  await page.getByText("Shop may or may not have moved").first().waitFor();
  expect(await pinned()).toBe(2);

  await page.reload();
  await openRollback(1);
  await expectAffected(/Shop.*moves to version 1/);
  await loseAnswer("tools.rollback");
  await button(page, "Make live").click();
  await dialog().getByText("cannot be reached").waitFor();
  await (await page.waitForResponse("**/trpc/impact.preview*", NEXT_REFRESH)).finished();
  await checkPage(page, "impact-lost-answer");
  await expectAffected(/Shop.*moves to version 1/);
  await button(page, "Make live").click();
  await closed();
  expect(await pinned()).toBe(1);
});

test("a draft that changes under the Publish dialog is shown anew, and published only then", async () => {
  const id = await publish("tools", { name: "moving", operations: say("One") });
  const edit = (text) => app.ok("PATCH", `/v1/tools/${id}`, { operations: say(text) });
  await edit("Mine");
  await page.goto(`/tools/edit?id=${id}`);
  await button(page, "Publish").click();
  await dialog().getByText("text: Mine").waitFor();
  await edit("Theirs");
  await button(dialog(), "Publish").click();
  await dialog().getByText("The draft has changed").waitFor();
  await dialog().getByText("text: Theirs").waitFor();
  expect((await app.ok("GET", `/v1/tools/${id}`)).published_version).toBe(1);
  await checkPage(page, "impact-draft-changed");
  await button(dialog(), "Publish").click();
  await closed();
  expect((await app.ok("GET", `/v1/tools/${id}/versions/2`)).definition.operations).toMatchObject(
    say("Theirs"),
  );
});
