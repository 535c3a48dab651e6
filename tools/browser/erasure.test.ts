import { say } from "@patchbay/testing/operations";
import { expect, test } from "vitest";
import { button, field } from "./editor-steps.ts";
import { suiteConsole } from "./suite-console.ts";

const { app, page } = await suiteConsole();

const stored = () => page.evaluate("JSON.stringify([{ ...localStorage }, { ...sessionStorage }])");
const open = async (section, name) => {
  await page.getByRole("navigation").getByRole("link", { name: section }).first().click();
  await page.getByRole("link", { name, exact: true }).click();
};

test("an erasure through the API leaves nothing of a playground's caller in the browser", async () => {
  await app.ok("PATCH", "/v1/contacts/zelda-key", { set: { name: "Zelda" } });
  const config = {
    prompt: "Help.",
    greeting: "Hello {{userdata.name}}",
    conversation: { context: "summary" },
  };
  const agent = await app.ok("POST", "/v1/agents", { name: "Desk", config });
  await page.goto(`/agents/edit?id=${agent.id}`);
  await field(page, "Contact key").fill("zelda-key");
  await button(page, "Start call").click();
  await page.getByRole("log").getByText("Hello Zelda").waitFor();

  await app.ok("DELETE", "/v1/contacts/zelda-key");
  expect(await stored()).not.toMatch(/zelda/i);
  await page.reload();
  await button(page, "New call").click();
  expect(await page.content()).not.toMatch(/zelda/i);
  expect(await field(page, "Contact key").inputValue()).toBe("");
});

test("a test's inputs are never stored, and last until an erasure in the tab", async () => {
  await app.ok("PATCH", "/v1/contacts/yuri-key", { set: { name: "Yuri" } });
  const json_schema = { type: "object", properties: { who: { type: "string" } }, required: ["who"] };
  await app.ok("POST", "/v1/tools", { name: "greet", json_schema, operations: [say("{{args.who}}")] });
  await page.goto("/");
  await open("Tools", "greet");
  await field(page, "who").fill("Yuri");
  await open("Tools", "greet");
  expect(await field(page, "who").inputValue()).toBe("Yuri");
  expect(await stored()).not.toContain("Yuri");

  await open("Contacts", "yuri-key");
  await button(page, "Erase").click();
  await page.getByLabel("Type “erase” to confirm").fill("erase");
  await button(page, "Erase for good").click();
  await page.getByText("Erased the contact").waitFor();
  await open("Tools", "greet");
  expect(await field(page, "who").inputValue()).toBe("");
});

test("inputs that an earlier release stored are removed", async () => {
  await page.evaluate(`sessionStorage.setItem("patchbay.seed.agent_1", '{"contact_key":"xena"}')`);
  await page.reload();
  await expect.poll(stored).not.toContain("xena");
});
