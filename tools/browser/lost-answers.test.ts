import { loopbackApi } from "@patchbay/testing/loopback-api";
import { post, say } from "@patchbay/testing/operations";
import { expect, test } from "vitest";
import { checkPage } from "./check-page.ts";
import { button, choose, field, openTab } from "./editor-steps.ts";
import { NEXT_REFRESH } from "./start-console.ts";
import { suiteConsole } from "./suite-console.ts";

const { app, page } = await suiteConsole();

/** The server handles the request that `act` makes, and the browser never hears of it. */
async function loseAnswer(procedure, act) {
  await page.route(`**/trpc/${procedure}`, (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await act();
  await page.getByText("This may have been done all the same.").waitFor();
}

test("a webhook is made once, and its secret is shown, though the form was opened anew after a reload", async () => {
  const { url } = await loopbackApi();
  const create = async () => {
    await page.goto("/webhooks");
    await button(page, "New webhook").click();
    await field(page, "URL").fill(url);
    await button(page, "Create").click();
  };
  await loseAnswer("webhooks.create", create);
  await create();
  await page.getByText("whsec_").waitFor();
  expect((await app.ok("GET", "/v1/webhooks")).items).toHaveLength(1);

  await create();
  await page.getByText("whsec_").waitFor();
  expect((await app.ok("GET", "/v1/webhooks")).items, "once answered, the same again is new").toHaveLength(2);
});

test("a delete that went through is not reported as a failure", async () => {
  const [{ id }] = (await app.ok("GET", "/v1/webhooks")).items;
  await page.goto(`/webhooks/view?id=${id}`);
  await button(page, "Delete").click();
  const confirm = () => button(page.getByRole("dialog"), "Delete").click();
  await loseAnswer("webhooks.delete", confirm);
  await confirm();
  await page.getByText("It is gone already.").waitFor();
  await page.getByRole("dialog").waitFor({ state: "detached" });
});

test("the playground books once, and forgets a caller who is erased elsewhere", async () => {
  const clinic = await loopbackApi();
  const tool = await app.ok("POST", "/v1/tools", {
    name: "book",
    description: "Books.",
    operations: [post(clinic.url, {})],
  });
  await app.ok("POST", `/v1/tools/${tool.id}/publish`, {});
  const config = { greeting: "Hello {{system_vars.contact_key}}", tools: [{ tool_id: tool.id }] };
  const agent = await app.ok("POST", "/v1/agents", { name: "Desk", config });
  await page.goto(`/agents/edit?id=${agent.id}`);
  await field(page, "Contact key").fill("zed");
  await loseAnswer("calls.create", () => button(page, "Start call").click());
  await button(page, "Start call").click();
  await loseAnswer("calls.runTool", () => button(page, "Call tool").click());
  await Promise.all([page.waitForResponse("**/trpc/calls.runTool"), button(page, "Call tool").click()]);
  expect(clinic.requests).toHaveLength(1);
  expect((await app.ok("GET", "/v1/calls?contact_key=zed")).items).toHaveLength(1);

  await app.ok("DELETE", "/v1/contacts/zed");
  await page.getByText("This caller has been erased").waitFor(NEXT_REFRESH);
  expect(await page.getByRole("region", { name: "Playground" }).getByText("Hello zed").count()).toBe(0);
});

test("a person who has a call and no record can be erased", async () => {
  const { id: agent_id } = await app.ok("POST", "/v1/agents", { name: "Front", config: { prompt: "Help." } });
  await app.ok("POST", `/v1/agents/${agent_id}/publish`, {});
  const call = await app.ok("POST", "/v1/calls", { agent_id, contact_key: "newcomer" });
  await page.goto("/contacts/view?key=newcomer");
  await page.getByText("This person has no record").waitFor();
  await checkPage(page, "contact-without-record");
  await button(page, "Erase").click();
  await page.getByLabel("to confirm").fill("erase");
  await button(page, "Erase for good").click();
  await page.getByText("Erased the contact and 1 call").waitFor();
  expect(await app.ok("GET", `/v1/calls/${call.id}`)).toMatchObject({ contact_key: null });
});

test("a second try at a rollback is carried out, though someone has published since the lost answer", async () => {
  const { id } = await app.ok("POST", "/v1/tools", {
    name: "greet",
    description: "One.",
    operations: [say("Hi")],
  });
  const publish = async (description) => {
    await app.ok("PATCH", `/v1/tools/${id}`, { description });
    await app.ok("POST", `/v1/tools/${id}/publish`, {});
  };
  await publish("First.");
  await publish("Second.");
  await page.goto(`/tools/edit?id=${id}`);
  await openTab(page, "Versions");
  await page.getByText("Version 1", { exact: true }).click();
  await button(page, "Roll back to this").click();
  await loseAnswer("tools.rollback", () => button(page, "Make live").click());
  await publish("Third.");
  await button(page, "Make live").click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  expect(await app.ok("GET", `/v1/tools/${id}`)).toMatchObject({ published_version: 1 });
});

test("a tool's delete that went through is not reported as a failure", async () => {
  const { id } = await app.ok("POST", "/v1/tools", { name: "doomed" });
  await page.goto(`/tools/edit?id=${id}`);
  await choose(page, "Actions for this tool", "Delete tool");
  const confirm = () => button(page.getByRole("dialog"), "Delete").click();
  await loseAnswer("tools.delete", confirm);
  await confirm();
  await page.getByText("It is gone already.").waitFor();
  await page.getByRole("dialog").waitFor({ state: "detached" });
});
