import { say } from "@patchbay/testing/operations";
import { startScriptedModel } from "@patchbay/testing/start-scripted-model";
import { expect, onTestFinished, test } from "vitest";
import { checkPage } from "./check-page.ts";
import { button, field } from "./editor-steps.ts";
import { suiteConsole } from "./suite-console.ts";

const { app, page } = await suiteConsole();

const rows = (table) => page.getByRole("table", { name: table }).locator("tbody tr");
const expectRows = (table, ...patterns) =>
  expect
    .poll(() => rows(table).allInnerTexts(), { timeout: 10_000 })
    .toEqual(patterns.map((pattern) => expect.stringMatching(pattern)));
const chosen = (label) => field(page, label).locator("option:checked").innerText();

async function publish(kind, definition) {
  const { id } = await app.ok("POST", `/v1/${kind}`, definition);
  await app.ok("POST", `/v1/${kind}/${id}/publish`);
  return id;
}

test("a model's failure shows on an overview with no runs, and leads to its call", async () => {
  const model = await startScriptedModel([{ status: 401 }]);
  onTestFinished(model.close);
  const agent_id = await publish("agents", { name: "Talker", config: { model: model.config } });
  await app.ok("POST", "/v1/conversations", { agent_id });
  const { id } = await app.ok("POST", "/v1/conversations", { agent_id, contact_key: "unlucky" });
  await app.ok("POST", `/v1/calls/${id}/messages`, { text: "Hi" });

  await page.goto("/");
  await page.getByRole("link", { name: "1 call" }).click();
  await expectRows("Calls", /unlucky.*Model failed/s);
  await checkPage(page, "calls-model-failed");
  await button(page, "Clear").click();
  await expectRows("Calls", /unlucky/, /^Anonymous \w{4}\s/);
  await checkPage(page, "calls-unfiltered");
});

test("handoffs and deleted tools are named on the overview, and lead to their runs", async () => {
  const tool_id = await publish("tools", { name: "old_greeter", operations: [say("Hi")] });
  const billing = await publish("agents", { name: "Billing" });
  const config = { tools: [{ tool_id }], handoffs: [{ name: "to_billing", agent_id: billing }] };
  const { id: agent_id } = await app.ok("POST", "/v1/agents", { name: "Front", config });
  const call = await app.ok("POST", "/v1/calls", {
    agent_id,
    agent_version: "draft",
    contact_key: "+15555550142",
  });
  for (const name of ["old_greeter", "old_greeter", "to_billing"])
    await app.ok("POST", `/v1/calls/${call.id}/tools/${name}`);
  await app.ok("PATCH", `/v1/agents/${agent_id}`, { config: {} });
  await app.ok("DELETE", `/v1/tools/${tool_id}`);

  await page.goto("/");
  await expectRows("By tool", /old_greeter \(deleted\)/, /Handoff to Billing/);
  await checkPage(page, "overview-with-failures");
  await page.getByRole("region", { name: "Runs" }).getByRole("link", { name: "3", exact: true }).click();
  await expectRows("Runs", /to_billing.*Handoff/s, /old_greeter/, /old_greeter/);
  await page.goBack();
  await page.getByRole("link", { name: "old_greeter (deleted)" }).click();
  await expectRows("Runs", /old_greeter/, /old_greeter/);
  await expect.poll(() => chosen("Tool")).toBe("A deleted tool");
  await page.goBack();
  await page.getByRole("link", { name: "Handoff to Billing" }).click();
  await expectRows("Runs", /to_billing/);
  await expect.poll(() => chosen("Tool")).toBe("Handoff to Billing");
  await checkPage(page, "runs-of-handoff");
  await rows("Runs").click();
  await page.getByRole("link", { name: "Billing", exact: true }).waitFor();
  await checkPage(page, "run-of-handoff");
});

test("calls are found by the agent that they were handed to, and by their day", async () => {
  await page.goto("/calls");
  await field(page, "Agent").selectOption({ label: "Billing" });
  await expectRows("Calls", /Front → Billing/);
  const [yesterday, today] = await page.evaluate(
    `[-1, 0].map((days) => new Date(Date.now() + days * 86400000).toLocaleDateString("sv"))`,
  );
  await field(page, "To").fill(yesterday);
  await page.getByText("No calls match these filters").waitFor();
  await field(page, "To").fill(today);
  await field(page, "From").fill(yesterday);
  await page.reload();
  await expectRows("Calls", /Front → Billing/);
  expect(await field(page, "To").inputValue()).toBe(today);

  await field(page, "From").fill("");
  await field(page, "From").pressSequentially("01022020");
  await expect.poll(() => field(page, "From").inputValue()).toBe("2020-01-02");
});

test("runs are found by their contact, and the sample says why its second booking has a 503", async () => {
  for (let bookings = 0; bookings < 2; bookings++) {
    await page.goto("/");
    await button(page, "Run a sample call").click();
    await page.getByRole("button", { name: /book_appointment.*OK/ }).waitFor();
  }
  await page
    .getByText(/fails every second request here on purpose/)
    .first()
    .waitFor();
  await page.getByText("so the run succeeded").waitFor();
  expect(await page.getByRole("main").innerText()).not.toMatch(/on_enter|ended_by_api/);
  await checkPage(page, "sample-503");

  await page.goto("/runs");
  await field(page, "Exact contact key").fill(" +15555550142 ");
  await expectRows("Runs", /to_billing/, /old_greeter/, /old_greeter/);
  await checkPage(page, "runs-of-contact");
});
