import { execFileSync } from "node:child_process";
import { afterAll, afterEach, beforeAll, expect, test, vi } from "vitest";
import { checkPage } from "./check-page.ts";
import { MAIN, OWNER, startConsole } from "./start-console.ts";

let app, page;
beforeAll(async () => {
  app = await startConsole();
});
afterEach(() => app.expectNoProblems());
afterAll(() => app?.close());

const click = (name, on = page) => on.getByRole("button", { name, exact: true }).click();
const heading = (name, on = page) => on.getByRole("heading", { name }).waitFor();

test("only the set-up link makes the owner, and only once", async () => {
  const stranger = await app.newPage();
  await stranger.goto("/");
  await heading("Patchbay has no owner yet", stranger);
  await stranger.goto("/setup#guess");
  await heading("This link does not work", stranger);
  await stranger.goto(app.setupLink);
  await heading("Welcome to Patchbay", stranger);
  await checkPage(stranger, "setup");

  page = await app.setUp();
  await stranger.reload();
  await heading("This link does not work", stranger);
  await stranger.close();
});

test("the keyboard leads to any page, and a theme outlives a reload", async () => {
  await page.keyboard.press("Control+k");
  await page.keyboard.type("b");
  await page.getByRole("option", { name: "book_appointment" }).waitFor();
  await checkPage(page, "go-to");
  await page.getByRole("combobox", { name: "Where to go" }).fill("api k");
  await page.keyboard.press("Enter");
  await heading("API keys");

  await click("Theme");
  await page.getByRole("menuitemradio", { name: "Dark" }).click();
  await page.reload();
  expect(await page.evaluate("getComputedStyle(document.documentElement).colorScheme")).toBe("dark");
  await click("Theme");
  await page.getByRole("menuitemradio", { name: "System" }).click();
});

test("an API key is shown once, works, and can be revoked", async () => {
  await click("New key");
  await page.getByLabel("Name").fill("Website");
  await click("Create");
  const key = await page.getByText(/^pb_/).innerText();
  await checkPage(page, "key-created");
  await click("Done");
  await page.getByRole("cell", { name: "Website", exact: true }).waitFor();
  expect(await page.content()).not.toContain(key);

  const status = async () =>
    (await fetch(`${app.url}/v1/tools`, { headers: { authorization: `Bearer ${key}` } })).status;
  expect(await status()).toBe(200);
  await click("Revoke Website");
  await click("Revoke");
  await page.getByText("Revoked", { exact: true }).waitFor();
  expect(await status()).toBe(401);
  await checkPage(page, "keys");
});

test("an invited viewer joins, sees less, and is out once removed", async () => {
  await page.getByRole("link", { name: "Members" }).click();
  await click("Invite");
  await page.getByLabel("Email").fill("viewer@example.com");
  await page.getByLabel("Role", { exact: true }).selectOption("viewer");
  await click("Create link");
  const link = await page.getByText("/join#").innerText();
  await click("Done");
  await heading("Open invitations");
  await checkPage(page, "members");

  const viewer = await app.newPage();
  await viewer.goto(link);
  await viewer.getByLabel("Your name").fill("Test Viewer");
  await viewer.getByLabel("Password").fill(OWNER.password);
  await checkPage(viewer, "join");
  await click("Join", viewer);
  await heading("Overview", viewer);
  expect(await viewer.getByRole("link", { name: /API keys|Secrets/ }).count()).toBe(0);

  await page.reload();
  await click("Remove Test Viewer");
  await click("Remove");
  await page.getByRole("dialog").waitFor({ state: "hidden" });
  await viewer.getByRole("link", { name: "Calls" }).click();
  await heading("You are in no workspace", viewer);
  await viewer.close();
});

test("a new workspace starts empty, and each tab keeps its own", async () => {
  const other = await page.context().newPage();
  await other.goto("/secrets");
  await other.getByText("CLINIC_API_KEY").waitFor();

  await click("Sample clinic");
  await page.getByRole("menuitem", { name: "New workspace" }).click();
  await page.getByLabel("Name").fill("Staging");
  await click("Create");
  await page.getByRole("link", { name: "Build your first tool" }).waitFor();
  await page.getByRole("link", { name: "Secrets" }).click();
  await page.getByText("No secrets yet").waitFor();

  await other.reload();
  await other.getByText("CLINIC_API_KEY").waitFor();
  await other.close();
});

test("a link to an object of another of the person's workspaces opens there", async () => {
  const [tool] = (await app.ok("GET", "/v1/tools")).items;
  await page.getByRole("button", { name: "Staging" }).waitFor();
  await page.goto(`/tools/edit?id=${tool.id}`);
  await heading(tool.name);
  await page.getByRole("button", { name: "Sample clinic" }).waitFor();
});

test("the policy stops an inline script that the build did not hash, and these tests notice", async () => {
  await page.evaluate(
    `document.head.append(Object.assign(document.createElement("script"), { text: "window.ran = true" }))`,
  );
  await vi.waitFor(() => expect(() => app.expectNoProblems()).toThrow("CSP script-src"), 10_000);
  expect(await page.evaluate("window.ran")).toBeUndefined();
});

test("when a session runs out, signing in returns to the same page", async () => {
  await page.getByRole("link", { name: "Contacts" }).click();
  await page.getByText("No contacts yet").waitFor();
  await page.context().clearCookies();
  await page.getByRole("searchbox").fill("maya");
  await page.getByLabel("Email").fill(OWNER.email);
  await page.getByLabel("Password").fill(OWNER.password);
  await click("Sign in");
  await page.getByText("No contact key contains this").waitFor();
});

test("at phone width, the menu leads to each section", async () => {
  const desktop = page.viewportSize();
  await page.setViewportSize({ width: 390, height: 800 });
  await click("Open the menu");
  await page.getByRole("link", { name: "Calls" }).click();
  await heading("Calls");
  await page.setViewportSize(desktop);
});

test("a locked-out owner recovers beside the running server, and signs in where they were going", async () => {
  const env = { ...app.environment, PATCHBAY_PUBLIC_URL: app.url };
  const link = execFileSync(process.execPath, [MAIN, "owner", "recover"], {
    env,
    encoding: "utf8",
    stdio: "pipe",
  });
  const recovering = await app.newPage();
  await recovering.goto(link.trim());
  await recovering.getByLabel("Password").fill("another long password");
  await checkPage(recovering, "recover");
  await click("Set password", recovering);
  await heading("Overview", recovering);

  await page.goto("/contacts");
  await page.getByLabel("Email").fill(OWNER.email);
  await page.getByLabel("Password").fill(OWNER.password);
  await click("Sign in");
  await page.getByText("Invalid email or password.").waitFor();
  await checkPage(page, "sign-in");
  await page.getByLabel("Password").fill("another long password");
  await click("Sign in");
  await heading("Contacts");

  await click(OWNER.name);
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await heading("Sign in to Patchbay");
});
