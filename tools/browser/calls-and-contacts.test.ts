import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { checkPage } from "./check-page.ts";
import { suiteConsole } from "./suite-console.ts";

const PATIENT = "+15555550123";

const { app, page } = await suiteConsole();

const click = (name) => page.getByRole("button", { name, exact: true }).click();
const open = (name) => page.getByRole("navigation").getByRole("link", { name }).click();
const rows = (table) => page.getByRole("table", { name: table }).locator("tbody tr");

test("the first screen leads to a run of the sample, with its trace", async () => {
  await page.getByText("See an agent at work").waitFor();
  await checkPage(page, "first-screen");
  await click("Run a sample call");
  await page.getByRole("button", { name: /book_appointment.*OK/ }).waitFor();
  await page.getByRole("button", { name: /appointments/ }).click();
  await click("Copy as cURL");
  const curl = await page.evaluate("navigator.clipboard.readText()");
  expect(curl).toContain("--url 'http://clinic.sample.internal/appointments'");
  expect(curl).toContain("[redacted");
  expect(curl).not.toContain("sample-clinic-api-key");
  await page.getByText("Same as the record").waitFor();
  await checkPage(page, "call-trace");
});

test("an edit of the contact shows in its history, and as a difference on the call", async () => {
  await page.getByRole("link", { name: PATIENT }).click();
  await click("Edit name");
  await page.getByLabel("Value").fill("Maya R");
  await click("Save");
  await page.getByRole("list", { name: "Record" }).getByText('"Maya R"').waitFor();
  await checkPage(page, "contact");

  await page.getByRole("tab", { name: "History" }).click();
  await expect
    .poll(() => page.getByRole("list", { name: "History" }).getByRole("listitem").first().innerText())
    .toMatch(/"Maya".*"Maya R".*API or console/s);
  await checkPage(page, "contact-history");

  await page.getByRole("tab", { name: "Calls" }).click();
  await rows("Calls").click();
  await page.getByRole("row", { name: /name Differs "Maya" "Maya R"/ }).waitFor();
});

test("a new call appears by itself, and what a caller wrote stays text", async () => {
  await open("Calls");
  await expect.poll(() => rows("Calls").count()).toBe(1);
  const markup = "<b>bold</b> & a/b?c#d";
  const { id } = await app.ok("POST", "/v1/calls", { agent_id: "agent_sample", contact_key: markup });
  await page.getByRole("link", { name: markup }).waitFor();
  await checkPage(page, "calls");
  await page.getByLabel("Status").selectOption("active");
  await page.reload();
  await expect.poll(() => rows("Calls").count()).toBe(1);

  await page.getByRole("link", { name: markup }).click();
  await app.ok("POST", `/v1/calls/${id}/tools/book_appointment`, { arguments: { date: "soon" } });
  const transcript = [
    { role: "user", text: markup },
    { role: "assistant", text: "Which day would suit you?" },
  ];
  await app.ok("POST", `/v1/calls/${id}/end`, { transcript, summary: "Asked for a visit, with no date." });
  await page.getByRole("list", { name: "Transcript" }).getByText(markup).waitFor();
  await page.getByText("Invalid arguments", { exact: true }).waitFor();
  await checkPage(page, "call");
  await page.getByRole("link", { name: markup }).click();
  await page.getByRole("tab", { name: "Record" }).waitFor();
});

test("a chart leads to the runs behind it", async () => {
  await open("Overview");
  await expect.poll(() => rows("By tool").count()).toBe(2);
  await checkPage(page, "overview");
  await page
    .getByRole("region", { name: "Failures" })
    .getByRole("link", { name: /Failures 1/ })
    .click();
  await expect
    .poll(() => rows("Runs").allInnerTexts())
    .toEqual([expect.stringContaining("Invalid arguments")]);
  await checkPage(page, "runs");
  await rows("Runs").click();
  await page.getByText("What the model gets").waitFor();
  await page.reload();
  await page.getByText("What the model gets").waitFor();
  await checkPage(page, "run");
});

test("a contact is found, exported and erased", async () => {
  await open("Contacts");
  await expect.poll(() => rows("Contacts").count()).toBe(2);
  await checkPage(page, "contacts");
  await page.getByRole("searchbox").pressSequentially("0123");
  await expect.poll(() => rows("Contacts").count()).toBe(1);
  await rows("Contacts").click();

  const [download] = await Promise.all([page.waitForEvent("download"), click("Export")]);
  const exported = JSON.parse(await readFile(await download.path(), "utf8"));
  expect(exported.contact.userdata.name).toBe("Maya R");
  expect(exported.calls[0].runs).toHaveLength(2);

  await click("Erase");
  await page.getByLabel("to confirm").fill("erase");
  await click("Erase for good");
  await page.getByRole("heading", { name: "Contacts" }).waitFor();
  await page.goto(`/calls/view?id=${exported.calls[0].id}`);
  await page.getByText("Erased", { exact: true }).waitFor();
  expect(await page.content()).not.toContain("Maya");
});

test("a secret is written, never shown, and listed with its hosts and users", async () => {
  await open("Secrets");
  await page.getByRole("row", { name: /CLINIC_API_KEY clinic.sample.internal.*book_appointment/ }).waitFor();
  await click("New secret");
  await page.getByLabel("Name").fill("CRM_KEY");
  await page.getByLabel("Value").fill("a value to keep");
  await page.getByLabel("Allowed hosts").fill("https://crm.example.com/v1");
  await click("Save");
  await page.getByText("with no scheme, port or path").waitFor();
  await checkPage(page, "secret-dialog");
  await page.getByLabel("Allowed hosts").fill("crm.example.com; *.example.org");
  await click("Save");
  await page.getByRole("row", { name: "CRM_KEY crm.example.com, *.example.org Nothing" }).waitFor();
  expect(await page.content()).not.toContain("a value to keep");
  await checkPage(page, "secrets");

  await click("Edit CRM_KEY");
  await page.getByLabel("Allowed hosts").fill("eu.example.com");
  await click("Save");
  await page.getByRole("row", { name: "CRM_KEY eu.example.com Nothing" }).waitFor();
});

test("a missing object, a missing page and a lost server each say so", async () => {
  await page.goto("/calls/view?id=call_missing");
  await page.getByText("Not found in this workspace").waitFor();
  await page.route("**/trpc/contacts.list*", (route) => route.abort());
  await open("Contacts");
  await page.getByText("The server cannot be reached.").waitFor();
  await checkPage(page, "error");
  await page.unrouteAll();
  await click("Try again");
  await expect.poll(() => rows("Contacts").count()).toBe(1);
  expect((await page.goto("/nowhere")).status()).toBe(404);
  await page.getByText("There is no page at this address").waitFor();
});

test("a long call shows its newest runs, and the earlier ones when asked", async () => {
  const tool = await app.ok("POST", "/v1/tools", {
    name: "ping",
    operations: [{ kind: "say", config: { text: "Pong" } }],
  });
  await app.ok("POST", `/v1/tools/${tool.id}/publish`);
  const agent = await app.ok("POST", "/v1/agents", {
    name: "Pinger",
    config: { tools: [{ tool_id: tool.id }] },
  });
  const { id } = await app.ok("POST", "/v1/calls", { agent_id: agent.id, agent_version: "draft" });
  for (let runs = 0; runs < 52; runs++) await app.ok("POST", `/v1/calls/${id}/tools/ping`);
  await page.goto(`/calls/view?id=${id}`);
  const shown = () => page.getByRole("button", { name: /ping.*OK/ }).count();
  await expect.poll(shown).toBe(50);
  await click("Show earlier runs");
  await expect.poll(shown).toBe(52);
  await app.ok("POST", `/v1/calls/${id}/tools/ping`);
  await expect.poll(shown, { timeout: 10_000 }).toBe(53);
});
