// Makes the pictures that the README and the docs show: `npm run docs:screenshot`.
import { fileURLToPath } from "node:url";
import { button, card, field, openCard } from "./editor-steps.ts";
import { startConsole } from "./start-console.ts";

const pathOf = (name: string): string =>
  fileURLToPath(new URL(`../../docs/src/assets/${name}.png`, import.meta.url));

const app = await startConsole();
try {
  const page = await app.setUp();
  const { items } = await app.ok("GET", "/v1/tools?name=look_up_patient");
  await page.setViewportSize({ width: 1440, height: 900 });
  await page.goto(`/tools/edit?id=${items[0].id}`);
  await page.getByText("Userdata and vars").click();
  await field(page, "Value of contact_key").fill("+15555550123");
  await page.getByText("Userdata and vars").click();
  await button(page, "Run test").click();
  await card(page, "0").getByText(/^Ran/).waitFor();
  await openCard(page, "0");
  await page.screenshot({ path: pathOf("tool-editor"), animations: "disabled" });

  await page.goto("/");
  await button(page, "Run a sample call").click();
  await page.getByRole("button", { name: /HTTP request POST.*appoi/ }).click();
  await page.screenshot({ path: pathOf("console-call"), animations: "disabled" });
} finally {
  await app.close();
}
