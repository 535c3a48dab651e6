import { createRecoveryLink } from "@patchbay/accounts";
import { startTestServer } from "@patchbay/testing/test-server";
import { afterAll, beforeAll, describe, expect, test } from "vitest";

const password = "a long test password";
let server, owner, workspaceId;

/** A browser with the console open: it keeps its cookie, and names its workspace. */
function openBrowser() {
  const browser = {
    cookie: "",
    async call(procedure, input = {}, headers = { "patchbay-workspace": workspaceId }) {
      const answer = await server.request("POST", `/trpc/${procedure}`, input, {
        key: null,
        headers: { cookie: browser.cookie, ...headers },
      });
      const setCookie = answer.headers.getSetCookie().find((line) => line.includes("session_token"));
      if (setCookie) browser.cookie = setCookie.split(";")[0];
      return {
        status: answer.status,
        setCookie,
        data: answer.body.result?.data,
        message: answer.body.error?.message,
      };
    },
    status: async (...request) => (await browser.call(...request)).status,
  };
  return browser;
}

const invite = async (email, role) => (await owner.call("invitations.create", { email, role })).data.token;

async function join(email, role) {
  const browser = openBrowser();
  expect(
    await browser.status("invitations.accept", { token: await invite(email, role), name: role, password }),
  ).toBe(200);
  return Object.assign(browser, { id: (await browser.call("account.session")).data.session.person.id });
}

beforeAll(async () => {
  server = await startTestServer();
  workspaceId = (await server.ok("GET", "/v1/workspace")).id;
});
afterAll(() => server?.close());

test("only the latest set-up link makes an owner, and of several tries at once, one", async () => {
  const newToken = async () => (await server.services.accounts.owner.createSetupLink(""))?.split("#")[1];
  const [earlier, token] = [await newToken(), await newToken()];
  const person = { name: "Owner", email: " Owner@Example.com", password };
  for (const stale of [earlier, ""])
    expect(await openBrowser().status("account.setUp", { ...person, token: stale })).toBe(403);
  expect(await openBrowser().status("account.setUp", { ...person, token, password: "short" })).toBe(400);

  const browsers = [openBrowser(), openBrowser(), openBrowser()];
  const answers = await Promise.all(
    browsers.map((browser) => browser.call("account.setUp", { ...person, token })),
  );
  expect(answers.map(({ status }) => status).sort((a, b) => a - b)).toEqual([200, 403, 403]);
  const won = answers.findIndex(({ status }) => status === 200);
  expect(answers[won].setCookie).toMatch(/HttpOnly; SameSite=Strict/);
  owner = browsers[won];
  expect((await owner.call("workspace.get")).data).toMatchObject({ id: workspaceId, role: "admin" });
  expect(await newToken()).toBeUndefined();
  expect((await server.request("POST", "/api/auth/sign-up/email", person)).status).toBe(404);
});

describe("a session", () => {
  test("outlives a restart, and ends at sign-out", async () => {
    const browser = openBrowser();
    expect(await browser.status("tools.list")).toBe(401);
    expect(await browser.status("account.signIn", { email: "OWNER@example.com", password })).toBe(200);
    await server.restart();
    expect(await browser.status("tools.list")).toBe(200);
    const { cookie } = browser;
    await browser.call("account.signOut");
    browser.cookie = cookie;
    expect(await browser.status("tools.list")).toBe(401);
  });

  test("has a cookie for TLS alone if the public address is https", async () => {
    server.settings.publicUrl = "https://patchbay.example";
    await server.restart();
    const browser = openBrowser();
    const proxied = { "patchbay-workspace": workspaceId, origin: "https://patchbay.example" };
    const { setCookie } = await browser.call(
      "account.signIn",
      { email: "owner@example.com", password },
      proxied,
    );
    expect(setCookie).toMatch(/^__Secure-.*; Secure/);
    expect(await browser.status("tools.list", {}, proxied)).toBe(200);
    delete server.settings.publicUrl;
    await server.restart();
  });

  test("counts for nothing in a request that another site could cause", async () => {
    const own = { "patchbay-workspace": workspaceId };
    const rename = (headers) => owner.status("workspace.update", { name: "Renamed" }, headers);
    expect(await rename({ "content-type": "text/plain" })).toBe(401);
    expect(await rename({ ...own, "sec-fetch-site": "same-site" })).toBe(403);
    expect(await rename({ ...own, origin: "https://elsewhere.example" })).toBe(403);
    expect(await rename({ ...own, origin: "null" })).toBe(403);
    expect(await owner.status("account.signIn", { email: "owner@example.com", password }, {})).toBe(403);
    expect(await owner.status("account.signOut", {}, {})).toBe(403);
    expect((await server.ok("GET", "/v1/workspace")).name).toBe("Default");

    const preflight = await server.request("OPTIONS", "/trpc/workspace.update", undefined, {
      key: null,
      headers: { origin: "https://elsewhere.example", "access-control-request-method": "POST" },
    });
    expect(preflight.headers.get("access-control-allow-credentials")).toBeNull();
    expect(await rename({ ...own, origin: server.url })).toBe(200);
  });

  test("opens an event stream under the same conditions", async () => {
    const own = { "patchbay-workspace": workspaceId };
    async function stream(headers) {
      const options = {
        key: null,
        headers: { cookie: owner.cookie, accept: "text/event-stream", ...headers },
      };
      return (await server.request("POST", "/v1/calls/call_none/messages", { text: "Hi" }, options)).status;
    }
    expect(await stream(own)).toBe(404);
    expect(await stream({})).toBe(401);
    expect(await stream({ ...own, origin: "https://elsewhere.example" })).toBe(403);
  });

  test("opens only its person's workspaces, and an API key opens nothing about people", async () => {
    const other = await server.ok("GET", "/v1/workspace", undefined, { key: await server.createWorkspace() });
    expect(await owner.status("tools.list", {}, { "patchbay-workspace": other.id })).toBe(403);
    const { id } = (await owner.call("account.createWorkspace", { name: "Staging" })).data;
    expect((await owner.call("workspace.get", {}, { "patchbay-workspace": id })).data).toMatchObject({
      name: "Staging",
      role: "admin",
    });
    expect(
      (
        await server.request(
          "POST",
          "/trpc/members.list",
          {},
          { headers: { "patchbay-workspace": workspaceId } },
        )
      ).status,
    ).toBe(401);
  });
});

test("a new role, and a removal, hold from the next request on", async () => {
  const member = await join("member@example.com", "viewer");
  const tries = async () => ({
    read: await member.status("tools.list"),
    edit: await member.status("contacts.update", { contact_key: "c", set: {} }),
    listKeys: await member.status("keys.list"),
    promote: await member.status("members.setRole", { id: member.id, role: "admin" }),
    createWorkspace: await member.status("account.createWorkspace", { name: "Mine" }),
  });
  const noAdmin = { listKeys: 403, promote: 403, createWorkspace: 403 };
  expect(await tries()).toEqual({ read: 200, edit: 403, ...noAdmin });
  await owner.call("members.setRole", { id: member.id, role: "editor" });
  expect(await tries()).toEqual({ read: 200, edit: 200, ...noAdmin });
  await owner.call("members.remove", { id: member.id });
  expect(await tries()).toEqual({ read: 403, edit: 403, ...noAdmin });
});

test("the audit log names a member by their email", async () => {
  await owner.call("workspace.update", { name: "Audited" });
  const [{ actor }] = (await owner.call("workspace.listAudit")).data.items;
  expect(actor).toMatchObject({ type: "member", name: "owner@example.com" });
});

test("the console lists, shows and revokes an invitation", async () => {
  const email = "new@example.com";
  const token = await invite(email, "viewer");
  expect((await owner.call("invitations.list")).data).toMatchObject([{ email }]);
  expect(await openBrowser().status("invitations.describe", { token })).toBe(200);
  await owner.call("invitations.revoke", { email });
  expect(await openBrowser().status("invitations.describe", { token })).toBe(403);
});

test("the console changes and recovers a password", async () => {
  const passwords = { current_password: password, new_password: `${password}!` };
  expect(await owner.status("account.changePassword", passwords)).toBe(200);
  expect(await owner.status("tools.list")).toBe(200);
  const token = createRecoveryLink({ masterKey: server.settings.masterKey, url: "" }).split("#")[1];
  expect(await openBrowser().status("account.checkRecovery", { token })).toBe(200);
  expect(await openBrowser().status("account.recover", { token, password })).toBe(200);
  expect(await owner.status("tools.list")).toBe(401);
});
