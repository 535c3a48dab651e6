import { randomBytes } from "node:crypto";
import { openDatabase } from "@patchbay/persistence";
import { createTestDatabase } from "@patchbay/testing/test-database";
import { afterAll, describe, expect, test, vi } from "vitest";
import { createAccounts, createRecoveryLink } from "./index.ts";

const place = await createTestDatabase();
const database = await openDatabase(place.location);
afterAll(async () => {
  await database.close();
  await place.remove();
});

const masterKey = randomBytes(32);
const accounts = createAccounts({ database, masterKey, publicUrl: undefined });
const { sessions, members, invitations } = accounts;
const password = "a long test password";

/** A visit that keeps its session's cookie. */
function openBrowser() {
  const browser = {
    cookie: undefined,
    address: "127.0.0.1",
    setCookie(line) {
      if (line.includes("session_token")) browser.cookie = line.split(";")[0];
    },
  };
  return browser;
}

/** "ok", or the code of the refusal. */
const outcomeOf = (attempt) =>
  attempt.then(
    () => "ok",
    (error) => error.code,
  );

const owner = openBrowser();
const setupToken = (await accounts.owner.createSetupLink("")).split("#")[1];
await accounts.owner.setUp(owner, { token: setupToken, name: "Owner", email: "owner@example.com", password });
const workspaceId = (await sessions.describe(owner)).workspaces[0].id;

const invite = async (email, role = "viewer", by = owner) =>
  (await invitations.create(by, workspaceId, { email, role })).token;
const accept = (token, rest = {}) =>
  outcomeOf(invitations.accept(openBrowser(), { token, name: "New", password, ...rest }));
const enter = (browser) => outcomeOf(sessions.authenticate(browser, workspaceId));
const signIn = (email, tried) => sessions.signIn(openBrowser(), { email, password: tried });

async function join(email, role = "viewer") {
  const browser = openBrowser();
  await invitations.accept(browser, { token: await invite(email, role), name: role, password });
  return Object.assign(browser, { id: (await sessions.requirePerson(browser)).id });
}

test("the last admin stays, and a former admin's invitations stop working", async () => {
  const admin = await join("admin@example.com", "admin");
  const token = await invite("friend@example.com", "admin", admin);
  await members.setRole(workspaceId, admin.id, "viewer");
  expect(await outcomeOf(invitations.describe(token))).toBe("FORBIDDEN");

  const { id } = await sessions.requirePerson(owner);
  expect(await outcomeOf(members.setRole(workspaceId, id, null))).toBe("CONFLICT");
  expect(await outcomeOf(members.setRole(workspaceId, id, "editor"))).toBe("CONFLICT");
});

describe("an invitation", () => {
  test("works once, and not once it is replaced, revoked or expired", async () => {
    const replaced = await invite("new@example.com");
    const revoked = await invite("new@example.com");
    expect(await accept(replaced)).toBe("FORBIDDEN");
    expect(JSON.stringify(await invitations.list(workspaceId))).not.toContain(revoked);
    await invitations.revoke(workspaceId, "new@example.com");
    expect(await accept(revoked)).toBe("FORBIDDEN");
    const expired = await invite("new@example.com");
    await database.query("UPDATE invitations SET expires_at = now() - interval '1 minute'");
    expect(await accept(expired)).toBe("FORBIDDEN");
    const token = await invite("new@example.com");
    expect(await accept(token, { password: "short" })).toBe("BAD_REQUEST");
    expect(await accept(token)).toBe("ok");
    expect(await accept(token)).toBe("FORBIDDEN");
  });

  test("does not open an account that exists", async () => {
    const { id } = await join("member@example.com");
    await members.setRole(workspaceId, id, null);
    const token = await invite("member@example.com");
    expect(await accept(token, { name: "Other", password: "another password" })).toBe("UNAUTHORIZED");
    expect(await accept(token, { name: undefined })).toBe("ok");
  });
});

describe("passwords", () => {
  test("ten wrong ones hold sign-in for a while, alike for an email with no account", async () => {
    await join("held@example.com");
    for (const email of ["held@example.com", "nobody@example.com"]) {
      const refusals = await Promise.all(
        Array.from({ length: 12 }, () => signIn(email, "wrong").catch((error) => error)),
      );
      expect(refusals.filter(({ message }) => message === "Invalid email or password.")).toHaveLength(10);
      await expect(signIn(email, password)).rejects.toMatchObject({
        code: "TOO_MANY_REQUESTS",
        message: expect.stringContaining("15 min"),
      });
    }
    expect(await outcomeOf(signIn("owner@example.com", password))).toBe("ok");
    await database.query("UPDATE password_attempts SET resets_at = now() - interval '1 second'");
    expect(await outcomeOf(signIn("held@example.com", password))).toBe("ok");
  });

  test("changing one takes the old one, and ends the other sessions", async () => {
    const [here, there] = [await join("changer@example.com"), openBrowser()];
    await sessions.signIn(there, { email: "changer@example.com", password });
    const change = (currentPassword) =>
      outcomeOf(sessions.changePassword(here, { currentPassword, newPassword: `${password}!` }));
    expect(await change("wrong")).toBe("BAD_REQUEST");
    expect(await change(password)).toBe("ok");
    expect({ here: await enter(here), there: await enter(there) }).toEqual({
      here: "ok",
      there: "UNAUTHORIZED",
    });
  });

  test("a recovery link needs the master key, is good for half an hour, and works once", async () => {
    const recoveryToken = (options) => createRecoveryLink({ masterKey, url: "", ...options }).split("#")[1];
    const recover = (token) =>
      outcomeOf(accounts.owner.recover(openBrowser(), { token, password: "a recovered password" }));
    expect(await recover(recoveryToken({ masterKey: new Uint8Array(32) }))).toBe("FORBIDDEN");
    expect(await recover(recoveryToken({ email: "nobody@example.com" }))).toBe("FORBIDDEN");
    const clock = vi.spyOn(Date, "now").mockReturnValueOnce(new Date().getTime() - 31 * 60_000);
    const old = recoveryToken();
    clock.mockRestore();
    expect(await outcomeOf(accounts.owner.findRecovering(old))).toBe("FORBIDDEN");

    await Promise.allSettled(Array.from({ length: 11 }, () => signIn("owner@example.com", "wrong")));
    const token = recoveryToken();
    expect(await recover(token)).toBe("ok");
    expect(await recover(token)).toBe("FORBIDDEN");
    expect(await enter(owner)).toBe("UNAUTHORIZED");
    expect(await outcomeOf(signIn("owner@example.com", "a recovered password"))).toBe("ok");
  });
});
