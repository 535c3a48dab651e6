import { expect, test } from "vitest";
import { checkPage } from "./check-page.ts";
import { button, confirmPublish, field, openTab, saved } from "./editor-steps.ts";
import { suiteConsole } from "./suite-console.ts";

const { app, page } = await suiteConsole();

test("a run becomes a test, whose difference is accepted before publishing", async () => {
  const saying = (text) => [{ kind: "say", config: { text } }];
  const { id } = await app.ok("POST", "/v1/tools", { name: "greet", operations: saying("Hello") });
  const run = await app.ok("POST", `/v1/tools/${id}/run`, {});
  await page.goto(`/runs/view?id=${run.id}`);
  await button(page, "Save as test").click();
  await page.getByText("Saved as the test").waitFor();

  await app.ok("PATCH", `/v1/tools/${id}`, { operations: saying("Good morning") });
  await page.goto(`/tools/edit?id=${id}`);
  await saved(page);
  await openTab(page, "Tests");
  await button(page, "Rename").click();
  const dialog = page.getByRole("dialog");
  await field(dialog, "Name").fill("Greets");
  await button(dialog, "Save").click();
  await page.getByRole("group", { name: "Greets" }).getByText("Action in the call 1 › text").waitFor();
  await button(page, "Run test").click();
  await button(page, "Save as test").click();
  await page.getByText("1 of 2 pass").waitFor();
  await checkPage(page, "tests-tab");

  await button(page, "Publish").click();
  await dialog.getByText("Action in the call 1 › text").waitFor();
  expect(await button(dialog, "Publish").isDisabled()).toBe(true);
  await checkPage(page, "publish-tests");
  await button(dialog, "Accept the new result").click();
  await confirmPublish(page);
  expect((await app.ok("GET", `/v1/tools/${id}`)).published_version).toBe(1);
});

test("a command and a document are imported", async () => {
  await page.goto("/tools");
  await button(page, "Import").click();
  await field(page, "A cURL command or an OpenAPI document").fill(
    "curl https://api.shop.example/orders -H 'X-Api-Key: key-0123456789'",
  );
  await checkPage(page, "import");
  await button(page, "Continue").click();
  await page.getByText("Stored the secret SHOP_API_KEY").waitFor();
  await button(page, "Done").click();

  const paths = { "/pets": { get: { operationId: "listPets", summary: "Lists pets" }, head: {} } };
  const document = {
    openapi: "3.1.0",
    info: { title: "Pets" },
    servers: [{ url: "https://pets.example" }],
    paths,
  };
  await button(page, "Import").click();
  await field(page, "Or a file").setInputFiles({
    name: "pets.json",
    mimeType: "application/json",
    buffer: Buffer.from(JSON.stringify(document)),
  });
  await button(page, "Continue").click();
  await page.getByRole("checkbox", { name: "GET /pets" }).check();
  await page.getByRole("checkbox", { name: "HEAD /pets" }).check();
  await checkPage(page, "import-operations");
  await button(page, "Import 2").click();
  await page.getByText("Skipped HEAD /pets").waitFor();
  await checkPage(page, "import-report");
  await page.getByRole("dialog").getByRole("link", { name: "list_pets" }).click();
  await page.getByRole("heading", { name: "list_pets" }).first().waitFor();
});
