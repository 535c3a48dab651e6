import { readFile } from "node:fs/promises";
import { startCarrier } from "@patchbay/testing/start-carrier";
import { startLoopbackApi } from "@patchbay/testing/start-loopback-api";
import { startScriptedModel } from "@patchbay/testing/start-scripted-model";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { checkPage } from "./check-page.ts";
import { NEXT_REFRESH, startConsole } from "./start-console.ts";

let app, page, carrier, receiver, model, agent;
let receiverStatus = 500;
beforeAll(async () => {
  [app, carrier, receiver] = await Promise.all([
    startConsole(),
    startCarrier(),
    startLoopbackApi((_, response) => void response.writeHead(receiverStatus).end()),
  ]);
  model = await startScriptedModel([], { rest: "A summary." });
  page = await app.setUp();
  agent = await app.ok("POST", "/v1/agents", {
    name: "Reminders",
    config: {
      model: model.config,
      greeting: "Hello {{userdata.first_name}}, this is {{vars.branch}}.",
      vars: [{ name: "branch", default: "the clinic" }],
    },
  });
  await app.ok("POST", `/v1/agents/${agent.id}/publish`, {});
});
afterEach(() => app.expectNoProblems());
afterAll(() => Promise.all([app?.close(), carrier?.close(), receiver?.close(), model?.close()]));

const click = (name) => page.getByRole("button", { name, exact: true }).click();
const open = (name) => page.getByRole("navigation").getByRole("link", { name }).click();
const field = (label) => page.getByLabel(label, { exact: true });
const row = (name) => page.getByRole("row", { name }).first().waitFor();
const clipboard = () => page.evaluate("navigator.clipboard.readText()");

async function chooseFile(text) {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("group", { name: "List" }).getByRole("button").click();
  await (await chooser).setFiles({ name: "January.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
}

test("a Twilio account is connected, a number gets its agent, and a call is placed", async () => {
  await open("Phone");
  await page.getByText("The public URL is not https").waitFor();
  await click("Connect Twilio");
  await field("Account SID").fill(carrier.accountSid);
  await field("Auth token").fill("a mistyped token");
  await page.getByText("Another region").click();
  await field("API URL").fill(carrier.url);
  await click("Connect");
  await page.getByText("Twilio answered with status 401").waitFor();
  await checkPage(page, "phone-connect");
  await field("Auth token").fill(carrier.authToken);
  await click("Connect");
  await click("Add number");
  expect(
    (await app.ok("GET", "/v1/secrets")).items.filter(({ name }) => name.startsWith("TWILIO")),
  ).toMatchObject([{ allowed_hosts: ["127.0.0.1"], used_by: [{ type: "phone_account" }] }]);
  expect(await page.content()).not.toContain(carrier.authToken);

  await field("Number").fill("+1 (555) 555-0100");
  await field("Answered by").selectOption({ label: "Reminders" });
  await click("Save");
  await row(/\+15555550100 Reminders/);
  await checkPage(page, "phone");
  await click("Add number");
  await field("Number").fill("+1 555 555 0100");
  await click("Save");
  await page.getByText("The workspace has +15555550100 already.").waitFor();
  await click("Cancel");
  expect((await app.ok("GET", "/v1/numbers")).items).toMatchObject([{ agent_id: agent.id }]);
  await click("Webhook URLs of +15555550100");
  await click("Copy the voice URL");
  expect(await clipboard()).toBe((await app.ok("GET", "/v1/numbers")).items[0].voice_url);
  await click("Close");

  carrier.onDial = (_, answer) => void setTimeout(() => answer(), 50);
  await click("Place a call");
  await field("To").fill("+1 555 555 0142");
  await field("vars.branch").fill("Northside");
  await click("Add key");
  await field("Name of field 1").fill("first_name");
  await field("Value of first_name").fill("Ada");
  await checkPage(page, "phone-dial");
  const loseAnswer = (route) => route.fetch().then(() => route.abort());
  await page.route("**/trpc/calls.createOutbound", loseAnswer, { times: 1 });
  await click("Call");
  await page.getByText("The server cannot be reached.").waitFor();
  await field("Value of first_name").fill("Eve");
  await click("Call");
  await page.getByText("An earlier try may have gone through.").waitFor();
  await field("Value of first_name").fill("Ada");
  await click("Call");
  await page.getByText("Hello Ada, this is Northside.").waitFor();
  expect(carrier.placed.map(({ details }) => details.to)).toEqual(["+15555550142"]);
  await carrier.placed.pop().hangUp();
});

test("a batch is checked before it dials, pauses itself on a fault, and gives its results", async () => {
  await open("Batches");
  await page.getByText("No batches yet").waitFor();
  await page.getByRole("link", { name: "New batch" }).click();
  await field("Default country").fill("gb");
  await chooseFile("Phone,First name\n07700 900001,Zoë\n4.47E+11,Bo\n");
  await row(/row 3.*rounded/);
  expect(await page.getByRole("button", { name: "Start calling" }).isDisabled()).toBe(true);
  await page.getByRole("switch", { name: "Only call at certain hours" }).click();
  await checkPage(page, "batch-problems");
  await field("Until").fill("08:00");
  await page.getByText("Must be later than start.").waitFor();
  await checkPage(page, "batch-hours");
  await page.getByRole("switch", { name: "Only call at certain hours" }).click();

  await chooseFile("Phone,First name\n07700 900001,Zoë\n07700 900001,Bo\n");
  await row(/row 3.*row 2.*switch on Allow repeats/);
  await page.getByRole("switch", { name: /repeats/i }).click();
  await page.getByRole("button", { name: "Call 2 recipients" }).waitFor();
  await page.getByRole("switch", { name: /repeats/i }).click();

  await chooseFile("\uFEFFPhone;First name\r\n07700 900001;Zoë\r\n07700 900002;Bo\r\n07700 900003;Cy\r\n");
  await row(/\+447700900001 first_name Zoë/);
  await open("Agents");
  await page.getByRole("heading", { name: "Agents" }).waitFor();
  await page.goBack();
  await row(/\+447700900001 first_name Zoë/);
  await field("Calls at once").fill("1");
  await field("Calls at once").press("Enter");
  expect((await app.ok("GET", "/v1/calls/batches")).items).toEqual([]);
  carrier.onDial = () => 403;
  await click("Call 3 recipients");
  await page.getByText("This batch paused itself").waitFor();
  await checkPage(page, "batch-paused");

  const ringing = [];
  carrier.onDial = (call, answer) => void ringing.push({ call, answer });
  await click("Resume");
  await expect.poll(() => ringing.length).toBe(1);
  await ringing[0].answer();
  expect(await ringing[0].call.hear()).toBe("Hello Zoë, this is the clinic.");
  await ringing[0].call.hangUp();
  await expect.poll(() => ringing.length).toBe(2);
  await row(/900002 Calling/);
  await checkPage(page, "batch");
  await page.getByRole("button", { name: "Pause" }).dblclick({ delay: 150 });
  await page.getByRole("button", { name: "Resume" }).waitFor();
  await ringing[1].call.finish("busy");
  await row(/900002 Line busy/);
  const [{ id, status }] = (await app.ok("GET", "/v1/calls/batches")).items;
  expect(status).toBe("paused");
  carrier.onDial = () => 401;
  await app.ok("POST", `/v1/calls/batches/${id}/resume`);
  await page.getByText("This batch paused itself").waitFor(NEXT_REFRESH);
  await click("Cancel batch");
  await click("Stop calling");
  await page.getByRole("heading", { name: "3 of 3 done" }).waitFor();

  const download = page.waitForEvent("download");
  await click("Download results");
  expect((await download).suggestedFilename()).toBe("January results.csv");
  expect(await readFile(await (await download).path(), "utf8")).toMatch(
    /;completed;.*Zoë[^]*busy[^]*cancelled/,
  );
  await page.getByRole("link", { name: "Answered 1" }).click();
  await page.getByRole("row", { name: /900002/ }).waitFor({ state: "detached" });
  await checkPage(page, "batch-outcome");
  await page.getByRole("link", { name: "+447700900001" }).click();
  await page.getByText("Hello Zoë").waitFor();
  await open("Batches");
  await row(/January Reminders Cancelled/);
  await checkPage(page, "batches");
});

test("a webhook shows its secret once, logs each try, and sends an event again", async () => {
  await open("Webhooks");
  await click("New webhook");
  await field("URL").fill(`${receiver.url}/events`);
  await page.getByLabel("A call ended").uncheck();
  await checkPage(page, "webhook-dialog");
  await click("Create");
  await click("Copy the secret");
  const secret = await clipboard();
  expect(secret).toMatch(/^whsec_/);
  await click("Done");
  await checkPage(page, "webhooks");
  await page.getByRole("link", { name: receiver.url }).click();
  await page.getByText("No events yet").waitFor();
  expect(await page.content()).not.toContain(secret);

  await carrier.ring("+15555550177");
  await row(/A call started Pending \d .*500/);
  await checkPage(page, "webhook");
  // The event then leaves the list, and its dialog must still follow it.
  await field("Status").selectOption("pending");
  await click("A call started");
  receiverStatus = 200;
  await page.getByRole("dialog").getByText("Delivered").waitFor();
  const tries = receiver.requests.length;
  await click("Send again");
  await expect
    .poll(() => page.getByRole("table", { name: "Tries" }).locator("tbody tr").count())
    .toBe(tries + 1);
  await checkPage(page, "webhook-delivery");
  await click("Close");

  await click("Edit");
  await field("URL").fill(`${receiver.url.replace("//", "//clinic:hush@")}/moved`);
  await click("Save");
  await click("Switch off");
  await page.getByText("Its events are kept").waitFor();
  expect(await page.getByText("/moved").innerText()).toContain("//clinic:****@");
  expect((await app.ok("GET", "/v1/webhooks")).items).toMatchObject([
    {
      enabled: false,
      url: expect.stringMatching(/:hush@.*\/moved$/),
      events: expect.not.arrayContaining(["call.ended"]),
    },
  ]);
  await click("Delete");
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await page.getByText("No webhooks yet").waitFor();
});

test("the Platforms tab gives what to paste, and says what is missing", async () => {
  await page.goto(`/agents/edit?id=${agent.id}&tab=platforms`);
  await click("Copy the URL");
  expect(await clipboard()).toMatch(new RegExp(`/mcp/${agent.id}$`));
  await click("ElevenLabs");
  await field("Post-call webhook secret").selectOption({ label: "CLINIC_API_KEY" });
  await checkPage(page, "platforms");
  await field("Post-call webhook secret").selectOption({ label: "None" });
  await click("Vapi");
  await page.getByText("lacks an assistant ID").waitFor();
  await field("Assistant ID").fill("assistant-1");
  await expect
    .poll(async () => (await app.ok("GET", `/v1/agents/${agent.id}`)).config.platforms)
    .toEqual({ vapi: { assistant_id: "assistant-1" } });
  await click("Publish");
  await page
    .getByRole("dialog")
    .getByRole("button", { name: /^Publish/ })
    .click();
  await page.getByText("lacks an assistant ID").waitFor({ state: "detached" });
});

test("a viewer reads numbers and batches, and is offered no change until given another role", async () => {
  await page.goto("/members");
  await page.getByRole("button", { name: /Invite/ }).click();
  await field("Email").fill("viewer@example.com");
  await field("Role").selectOption("viewer");
  await page.getByRole("dialog").locator("[type=submit]").click();
  const link = await page.getByRole("dialog").locator("code").innerText();
  const owner = page;
  page = await app.newPage();
  await page.goto(link);
  await page.getByLabel("Your name").fill("Test Viewer");
  await page.getByLabel("Password").fill("another long test password");
  await click("Join");
  await open("Phone");
  await row(/\+15555550100 Reminders/);
  expect(
    await page
      .getByRole("button", { name: /Place a call|Add number|Connect|Edit|Remove|Disconnect/ })
      .count(),
  ).toBe(0);
  await open("Batches");
  await row(/January/);
  expect(await page.getByRole("link", { name: /New batch|Webhooks/ }).count()).toBe(0);

  await owner.getByRole("button", { name: "Done" }).click();
  await owner.getByLabel("Role of Test Viewer").selectOption("editor");
  await owner.getByRole("button", { name: "Change role" }).click();
  await page.getByRole("link", { name: "New batch" }).waitFor(NEXT_REFRESH);
});
