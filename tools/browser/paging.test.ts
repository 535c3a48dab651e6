import { expect, test } from "vitest";
import { suiteConsole } from "./suite-console.ts";

const { app, page } = await suiteConsole();

test("a list of three pages leads back the way that it came", async () => {
  for (let number = 1; number <= 101; number++)
    await app.ok("POST", "/v1/keys", { name: `Key ${number}`, role: "viewer" });
  await page.getByRole("navigation").getByRole("link", { name: "API keys" }).first().click();
  const firstName = () =>
    page.getByRole("table", { name: "API keys" }).getByRole("cell").first().textContent();
  await expect.poll(firstName).toBe("Key 101");

  for (const [button, first] of [
    ["Older", "Key 51"],
    ["Older", "Key 1"],
    ["Newer", "Key 51"],
    ["Newer", "Key 101"],
  ]) {
    await page.getByRole("button", { name: button }).click();
    await expect.poll(firstName).toBe(first);
  }
});
