// Makes the picture of the tool editor that the README and the docs show: `npm run docs:screenshot`.
import { fileURLToPath } from "node:url";
import { button, card, field, openCard } from "./editor-steps.ts";
import { startConsole } from "./start-console.ts";

const PICTURE = fileURLToPath(new URL("../../docs/src/assets/tool-editor.png", import.meta.url));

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
  await page.screenshot({ path: PICTURE, animations: "disabled" });
} finally {
  await app.close();
}
