import { loopbackApi } from "@patchbay/testing/loopback-api";
import { post } from "@patchbay/testing/operations";
import { expect, test } from "vitest";
import { suiteConsole } from "./suite-console.ts";

const { app, page } = await suiteConsole();

const button = (name) => page.getByRole("button", { name, exact: true });

/** Its second click comes once `done` resolves, as when the server is quicker than the hand. */
async function clickTwice(control, done) {
  await control.hover();
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    if (clickCount === 1) await done();
  }
}

/** The procedures that the page calls from now on. */
function watchRequests() {
  const called = [];
  page.on("request", (request) => called.push(new URL(request.url()).pathname.replace("/trpc/", "")));
  return (procedure) => called.filter((name) => name === procedure).length;
}

test("a double click runs a test once, and a later click runs it again", async () => {
  const clinic = await loopbackApi();
  const tool = await app.ok("POST", "/v1/tools", {
    name: "book",
    description: "Books.",
    operations: [post(clinic.url, {})],
  });
  await page.goto(`/tools/edit?id=${tool.id}`);
  const countOf = watchRequests();
  await clickTwice(button("Run test"), async () => {
    await page.waitForResponse("**/trpc/tools.run");
    await expect.poll(() => button("Run test").isEnabled()).toBe(true);
  });
  await expect.poll(() => button("Run test").isEnabled()).toBe(true);
  await Promise.all([page.waitForResponse("**/trpc/tools.run"), button("Run test").click()]);
  expect({ asked: countOf("tools.run"), booked: clinic.requests.length }).toEqual({ asked: 2, booked: 2 });
});

test("a double click on a switching button switches once", async () => {
  const { id } = await app.ok("POST", "/v1/webhooks", { url: (await loopbackApi()).url });
  await page.goto(`/webhooks/view?id=${id}`);
  const countOf = watchRequests();
  await clickTwice(button("Switch off"), () => button("Switch on").waitFor());
  await button("Edit").click();
  await page.getByRole("dialog").waitFor();
  expect(countOf("webhooks.update")).toBe(1);
});

test("the second click does not press what has come under the pointer", async () => {
  await page.goto("/keys");
  await button("New key").click();
  await page.getByRole("dialog").getByLabel("Name").fill("Reports");
  await page.getByRole("dialog").locator("[type=submit]").click();
  await button("Done").hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  expect(await button("Done").isVisible(), "the key that is shown only once is still shown").toBe(true);
});

test("a held Enter presses a button once", async () => {
  const [{ id }] = (await app.ok("GET", "/v1/webhooks")).items;
  await page.goto(`/webhooks/view?id=${id}`);
  const countOf = watchRequests();
  await button("Switch on").focus();
  await page.keyboard.down("Enter");
  await button("Switch off").focus();
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await button("Edit").click();
  await page.getByRole("dialog").waitFor();
  expect(countOf("webhooks.update")).toBe(1);
});

test("the jump dialog tells a tool from an agent, and opens any id", async () => {
  const agent = await app.ok("POST", "/v1/agents", { name: "Book" });
  await page.goto("/");
  await page.getByRole("heading", { name: "Overview" }).waitFor();
  await page.keyboard.press("Control+k");
  await page.getByLabel("Where to go").fill("book");
  await page.getByRole("option", { name: "book Tool", exact: true }).waitFor();
  await page.getByRole("option", { name: "Book Agent", exact: true }).waitFor();
  await page.getByLabel("Where to go").fill(agent.id);
  await page.getByRole("option", { name: "Open this agent" }).click();
  await page.waitForURL(`**/agents/edit?id=${agent.id}`);
});
