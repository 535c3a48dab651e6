import { createRecoveryLink } from "@patchbay/accounts";
import { startTestServer } from "@patchbay/testing/test-server";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";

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

const invite = async (email, role, by = owner) =>
  (await by.call("invitations.create", { email, role })).data.token;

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

describe("roles", () => {
  test("a new role, and a removal, hold from the next request on", async () => {
    const member = await join("member@example.com", "viewer");
    const tries = () =>
      Promise.all([
        member.status("tools.list"),
        member.status("contacts.update", { contact_key: "c", set: {} }),
        member.status("keys.list"),
        member.status("members.setRole", { id: member.id, role: "admin" }),
        member.status("account.createWorkspace", { name: "Mine" }),
      ]);
    expect(await tries()).toEqual([200, 403, 403, 403, 403]);
    await owner.call("members.setRole", { id: member.id, role: "editor" });
    expect(await tries()).toEqual([200, 200, 403, 403, 403]);
    await owner.call("members.remove", { id: member.id });
    expect(await tries()).toEqual([403, 403, 403, 403, 403]);
  });

  test("the last admin stays, and a former admin's invitations stop working", async () => {
    const admin = await join("admin@example.com", "admin");
    const token = await invite("friend@example.com", "admin", admin);
    await owner.call("members.setRole", { id: admin.id, role: "viewer" });
    expect(await openBrowser().status("invitations.describe", { token })).toBe(403);

    const { id } = (await owner.call("account.session")).data.session.person;
    expect(await owner.status("members.remove", { id })).toBe(409);
    expect(await owner.status("members.setRole", { id, role: "editor" })).toBe(409);
  });
});

describe("an invitation", () => {
  test("works once, and not once it is replaced, revoked or expired", async () => {
    const accept = (token) => openBrowser().status("invitations.accept", { token, name: "New", password });
    const replaced = await invite("new@example.com", "viewer");
    const revoked = await invite("new@example.com", "viewer");
    expect(await accept(replaced)).toBe(403);
    expect(JSON.stringify((await owner.call("invitations.list")).data)).not.toContain(revoked);
    await owner.call("invitations.revoke", { email: "new@example.com" });
    expect(await accept(revoked)).toBe(403);
    const expired = await invite("new@example.com", "viewer");
    await server.database.query("UPDATE invitations SET expires_at = now() - interval '1 minute'");
    expect(await accept(expired)).toBe(403);
    const token = await invite("new@example.com", "viewer");
    expect(await openBrowser().status("invitations.accept", { token, name: "New", password: "short" })).toBe(
      400,
    );
    expect([await accept(token), await accept(token)]).toEqual([200, 403]);
  });

  test("does not open an account that exists", async () => {
    const token = await invite("member@example.com", "viewer");
    expect(
      await openBrowser().status("invitations.accept", {
        token,
        name: "Other",
        password: "another password",
      }),
    ).toBe(401);
    expect(await openBrowser().status("invitations.accept", { token, password })).toBe(200);
  });
});

describe("passwords", () => {
  const signIn = (email, tried) => openBrowser().call("account.signIn", { email, password: tried });
  const recoveryToken = (options) =>
    createRecoveryLink({ masterKey: server.settings.masterKey, url: "", ...options }).split("#")[1];

  test("ten wrong ones hold sign-in for a while, alike for an email with no account", async () => {
    for (const email of ["new@example.com", "nobody@example.com"]) {
      const answers = await Promise.all(Array.from({ length: 12 }, () => signIn(email, "wrong")));
      expect(answers.filter(({ message }) => message === "Invalid email or password.")).toHaveLength(10);
      expect(await signIn(email, password)).toMatchObject({
        status: 429,
        message: expect.stringContaining("15 min"),
      });
    }
    expect((await signIn("owner@example.com", password)).status).toBe(200);
    await server.database.query("UPDATE password_attempts SET resets_at = now() - interval '1 second'");
    expect((await signIn("new@example.com", password)).status).toBe(200);
  });

  test("changing one takes the old one, and ends the other sessions", async () => {
    const [here, there] = [await join("changer@example.com", "viewer"), openBrowser()];
    await there.call("account.signIn", { email: "changer@example.com", password });
    expect(
      await here.status("account.changePassword", { current_password: "wrong", new_password: password }),
    ).toBe(400);
    expect(
      await here.status("account.changePassword", {
        current_password: password,
        new_password: `${password}!`,
      }),
    ).toBe(200);
    expect([await here.status("tools.list"), await there.status("tools.list")]).toEqual([200, 401]);
  });

  test("a recovery link needs the master key, is good for half an hour, and works once", async () => {
    const recover = (token) =>
      openBrowser().status("account.recover", { token, password: "a recovered password" });
    expect(await recover(recoveryToken({ masterKey: new Uint8Array(32) }))).toBe(403);
    expect(await recover(recoveryToken({ email: "nobody@example.com" }))).toBe(403);
    const clock = vi.spyOn(Date, "now").mockReturnValueOnce(new Date().getTime() - 31 * 60_000);
    const old = recoveryToken();
    clock.mockRestore();
    expect(await openBrowser().status("account.checkRecovery", { token: old })).toBe(403);

    await Promise.all(Array.from({ length: 11 }, () => signIn("owner@example.com", "wrong")));
    const token = recoveryToken();
    expect([await recover(token), await recover(token)]).toEqual([200, 403]);
    expect(await owner.status("tools.list")).toBe(401);
    expect((await signIn("owner@example.com", "a recovered password")).status).toBe(200);
  });
});
