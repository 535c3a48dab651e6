import { afterAll, afterEach, beforeAll, test } from "vitest";
import { checkPage } from "./check-page.ts";
import { startConsole } from "./start-console.ts";

let app, page;
beforeAll(async () => {
  app = await startConsole();
});
afterEach(() => app.expectNoProblems());
afterAll(() => app?.close());

test("the set-up link makes the owner", async () => {
  page = await app.setUp();
  await page.keyboard.press("Control+k");
  await page.getByRole("combobox").fill("book");
  await page.getByRole("option", { name: "book_appointment" }).waitFor();
  await checkPage(page, "go-to");
});
