import { gate } from "@patchbay/testing/gate";
import { startScriptedModel } from "@patchbay/testing/start-scripted-model";
import { expect, onTestFinished, test } from "vitest";
import { checkPage } from "./check-page.ts";
import { button, field, openTab } from "./editor-steps.ts";
import { suiteConsole } from "./suite-console.ts";

const { app, page } = await suiteConsole();

const listed = () => page.getByRole("table", { name: "Contacts" }).locator("tbody a").allInnerTexts();

async function openAgent(name, config) {
  const { id } = await app.ok("POST", "/v1/agents", { name, config });
  await page.goto(`/agents/edit?id=${id}`);
}

test("an agent made in the console remembers, and says what the next call will know", async () => {
  await page.goto("/agents");
  await button(page, "New agent").click();
  await field(page, "Name").fill("Desk");
  await button(page, "Create").click();
  await field(page, "Greeting").fill('Hello {{userdata.name ?? "there"}}!');
  await page.getByText("no later call will know them").waitFor();
  await field(page, "Contact key").pressSequentially(" ada l ");
  await page.getByText("This person is new.").waitFor();
  await field(page, "Value of name").fill("Ada");
  await button(page, "Start call").click();
  await button(page, "End call").click();
  await page.getByText("next call will know their name").waitFor();
  await openTab(page, "Memory");
  await page.getByText("the call will know their contact record").waitFor();
  await checkPage(page, "memory-after-call");

  await page.reload();
  await button(page, "New call").click();
  await field(page, "Contact key").fill("ada l");
  await page.getByText("next call will know their name").waitFor();
  await checkPage(page, "memory-before-call");
  await button(page, "Start call").click();
  await page.getByRole("log").getByText("Hello Ada!").waitFor();
});

test("an agent that forgets says so, and one click mends it", async () => {
  await openAgent("From the API", {});
  await page.getByText("This agent forgets its callers").waitFor();
  await checkPage(page, "memory-off");
  await button(page, "Remember callers").click();
  await button(page, "Start call").click();
  await button(page, "End call").click();
  await page.getByText("The call has ended.").waitFor();
  const { items } = await app.ok("GET", "/v1/agents?name=From the API");
  expect(items[0].config.conversation.context).toBe("summary");
});

test("anonymous callers have a list of their own, and are found by their key", async () => {
  const [{ contact_key }] = (await app.ok("GET", "/v1/contacts?anonymous=true")).items;
  const label = `Anonymous ${contact_key.slice(-4)}`;
  await page.goto("/contacts");
  await expect.poll(listed).toEqual(["ada l"]);
  await field(page, "Kind").selectOption("anonymous");
  await expect.poll(listed).toEqual([label]);
  await checkPage(page, "contacts-anonymous");
  await page.goto(`/contacts?search=${contact_key}`);
  await page.getByRole("link", { name: label }).click();
  await button(page, "Export").waitFor();
  await checkPage(page, "contact-anonymous");
});

test("an edit replaces only a value that was seen, and brings no erased contact back", async () => {
  const path = "/v1/contacts/bo";
  await app.ok("PATCH", path, { set: { name: "Bo" } });
  await page.goto("/contacts/view?key=bo");
  await button(page, "Edit name").click();
  await field(page, "Value").fill("Mine");
  await app.ok("PATCH", path, { set: { name: "Theirs" } });
  await button(page, "Save").click();
  await page.getByRole("group", { name: "In the record now" }).getByText("Theirs").waitFor();
  await checkPage(page, "contact-conflict");
  await button(page, "Save mine instead").click();
  await page.getByRole("list", { name: "Record" }).getByText('"Mine"').waitFor();

  await button(page, "Edit name").click();
  await page.route("**/trpc/contacts.update*", async (route) => {
    await app.ok("DELETE", path);
    await route.continue();
  });
  await button(page, "Save").click();
  await page.getByText("This contact was erased in the meantime").waitFor();
  await page.getByText("This person has no record").waitFor();
  expect((await app.ok("GET", "/v1/contacts?search=bo&anonymous=false")).items).toEqual([]);
});

test("a reply that is under way arrives after a reload", async () => {
  const finish = gate();
  const model = await startScriptedModel([{ text: "It has shipped.", hold: finish.opened }]);
  onTestFinished(model.close);
  await openAgent("Talker", { model: model.config });
  await button(page, "Start chat").click();
  await field(page, "Message").fill("Where is it?");
  await page.keyboard.press("Enter");
  const log = page.getByRole("log");
  await log.getByText("It has").waitFor();

  await page.reload();
  await log.getByText("Where is it?").waitFor();
  await log.getByText("…").waitFor();
  finish.open();
  await log.getByText("It has shipped.").waitFor();
  await log.getByText("…").waitFor({ state: "hidden" });
});
