import { startLoopbackApi } from "@patchbay/testing/start-loopback-api";
import { startScriptedModel } from "@patchbay/testing/start-scripted-model";
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from "vitest";
import { checkPage } from "./check-page.ts";
import { button, card, choose, confirmPublish, field, openTab, saved } from "./editor-steps.ts";
import { startConsole } from "./start-console.ts";

const MARKUP = "<img src=x onerror=alert(1)>";

let app, page, shop;
beforeAll(async () => {
  shop = await startLoopbackApi({ order: { status: "shipped", note: MARKUP } });
  app = await startConsole();
  page = await app.setUp();
});
afterEach(() => app.expectNoProblems());
afterAll(() => Promise.all([app?.close(), shop?.close()]));

const open = (name) => page.getByRole("navigation").getByRole("link", { name }).click();

async function create(noun, name) {
  await button(page, `New ${noun}`).click();
  await field(page, "Name").fill(name);
  await button(page, "Create").click();
  await page.getByRole("heading", { name }).waitFor();
}

test("a tool is built by clicking, tested and published", async () => {
  await open("Tools");
  await checkPage(page, "tools");
  await create("tool", "track_order");
  await field(page, "Description").fill("Finds where an order is.");
  await button(page, "Add argument").click();
  await field(page, "Name of argument 1").fill("order_id");
  await checkPage(page, "tool-arguments");

  await choose(page, "Add step", "HTTP request");
  await field(page, "URL").fill(`${shop.url}/orders/`);
  await field(page, "URL").pressSequentially("{{ord");
  await page.getByRole("option", { name: /args.order_id/ }).waitFor();
  await page.keyboard.press("Enter");
  await field(page, "Method").selectOption("POST");
  await field(page, "Type of Body").selectOption("Fields");
  await field(page, "Name of field 1").fill("notify");
  await field(page, "Type of Value of notify").selectOption("Boolean");

  await field(page, "order_id").fill("A 17");
  await button(page, "Run test").click();
  await card(page, "0").getByText(/^Ran/).waitFor();
  expect(shop.requests).toMatchObject([{ method: "POST", url: "/orders/A%2017", text: '{"notify":false}' }]);
  await button(page, /^Publish order.note/)
    .getByText(MARKUP)
    .waitFor();

  await button(page, /^Publish order.status/).click();
  await field(page, "Key").fill("order_status");
  await field(page, "Store").selectOption("userdata");
  await button(page, "Publish value").click();
  await page.getByText("userdata.order_status", { exact: true }).waitFor();
  expect(await field(page, "Path of value 1").inputValue()).toBe("order.status");
  await checkPage(page, "tool-tested");

  await button(page, "Publish").click();
  await page.getByRole("group", { name: "Changes" }).getByText("key: order_status").waitFor();
  await checkPage(page, "tool-publish");
  await confirmPublish(page);
  await page.getByText("Live v1").waitFor();
});

test("it is attached to an agent, run by hand, and found in the call and the contact", async () => {
  await open("Agents");
  await checkPage(page, "agents");
  await create("agent", "Shop");
  await field(page, "Greeting").fill('Hello {{userdata.name ?? "there"}}!');
  await page.getByRole("group", { name: "Preview" }).getByText("Hello there!").waitFor();
  await field(page, "Value of name").fill("Ada");
  await page.getByRole("group", { name: "Preview" }).getByText("Hello Ada!").waitFor();
  await field(page, "Contact key").fill("ada");
  await checkPage(page, "agent-prompt");

  await openTab(page, "Tools");
  await choose(page, "Attach tool", "track_order");
  await button(page, "Start call").click();
  await page.getByRole("log").getByText("Hello Ada!").waitFor();
  await field(page, "order_id").fill("B2");
  await button(page, "Call tool").click();
  await expect
    .poll(() => page.getByRole("group", { name: "Userdata" }).innerText())
    .toMatch(/order_status: "shipped"\s+New/);
  await checkPage(page, "agent-by-hand");

  await button(page, "End call").click();
  await button(page, "New call").waitFor();
  await page.getByRole("link", { name: "Open call" }).click();
  await page.getByRole("button", { name: /track_order.*OK/ }).waitFor();
  await page.getByRole("link", { name: "ada", exact: true }).click();
  await page.getByRole("list", { name: "Record" }).getByText('"shipped"').waitFor();
});

test("with a model, the playground streams a chat and the bag changes within the turn", async () => {
  let finish;
  const hold = new Promise((resolve) => (finish = resolve));
  const model = await startScriptedModel([
    { toolCalls: [{ name: "track_order", args: { order_id: "C3" } }] },
    { text: "It has shipped.", hold },
  ]);
  onTestFinished(model.close);
  await open("Agents");
  await page.getByRole("link", { name: "Shop" }).click();
  await openTab(page, "Model");
  await field(page, "Provider").selectOption("openai-compatible");
  await field(page, "Model name").fill(model.config.name);
  await field(page, "Base URL").fill(model.config.base_url);
  await page.getByRole("tab", { name: "Voice" }).click();
  await field(page, "Voice on the phone").fill("Kim");
  await saved(page);

  await button(page, "New call").click();
  await button(page, "Start chat").click();
  await field(page, "Message").fill("Where is C3?");
  await page.keyboard.press("Enter");
  await page.getByRole("log").getByText("It has").waitFor();
  await page.getByRole("group", { name: "Userdata" }).getByText('"shipped"').waitFor();
  finish();
  await button(page, "Send").click({ trial: true });
  expect(await page.getByRole("log").getByText("It has shipped.").count()).toBe(1);
  await checkPage(page, "agent-chat");

  await page.reload();
  await page.getByRole("log").getByText("Where is C3?").waitFor();
  await openTab(page, "Memory");
  await field(page, "Keys that stay with the call").pressSequentially("verified, code");
  await checkPage(page, "agent-memory");
  await saved(page);
  const { items } = await app.ok("GET", "/v1/agents?name=Shop");
  expect(items[0].config.conversation.transient_keys).toEqual(["verified", "code"]);
  expect(items[0].config.voice).toMatchObject({ language: "en-US", carrier: { voice: "Kim" } });
  model.verify();
});
