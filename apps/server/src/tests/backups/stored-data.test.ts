import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openDatabase, restoreDatabase } from "@patchbay/persistence";
import { loopbackApi } from "@patchbay/testing/loopback-api";
import { createTestClient } from "@patchbay/testing/test-client";
import { expect, onTestFinished, test } from "vitest";
import { readBackup } from "../../cli/read-backup.ts";
import { readSettings, startServer } from "../../index.ts";

// Each folder was written by a release, with `npm run store-data-set`. They never change.
const stored = join(import.meta.dirname, "stored");

test.each(readdirSync(stored))(
  "what %s stored opens whole, and its open call goes on",
  async (name) => {
    const { credentials, owner, openCall, run, answers } = JSON.parse(
      readFileSync(join(stored, name, "expected.json"), "utf8"),
    );
    const dataDir = mkdtempSync(join(tmpdir(), "patchbay-stored-"));
    onTestFinished(() => rmSync(dataDir, { recursive: true }));
    await restoreDatabase({ dataDir }, readBackup(join(stored, name, "backup.gz")), {
      keepAccess: true,
      keepWork: true,
    });
    const migrated = await openDatabase({ dataDir });
    // Or the call would be ended for being idle.
    await migrated.query("UPDATE calls SET active_at = now()");
    await migrated.close();

    const settings = {
      ...credentials,
      PATCHBAY_DATA_DIR: dataDir,
      PATCHBAY_PORT: "0",
      PATCHBAY_EGRESS_ALLOW: "127.0.0.1",
      PATCHBAY_LOG_LEVEL: "error",
    };
    const server = await startServer(readSettings(settings), () => {});
    onTestFinished(() => server.close());
    const client = createTestClient(() => server.url, credentials.PATCHBAY_BOOTSTRAP_KEY);
    for (const [path, answer] of Object.entries(answers))
      expect(await client.ok("GET", path), path).toMatchObject(answer);
    await client.ok(
      "POST",
      "/trpc/account.signIn",
      { email: owner.email, password: owner.password },
      { key: null, headers: { "patchbay-workspace": "" } },
    );

    const api = await loopbackApi();
    expect(await client.ok("POST", `${openCall}/tools/book`, { tool_call_id: "stored" })).toMatchObject(run);
    const repeat = await client.ok("POST", `${openCall}/tools/book`);
    expect(repeat.repeat_of).toBe(run.id);
    expect(JSON.parse(repeat.llm_response)).toMatchObject(JSON.parse(run.llm_response));
    await client.ok("POST", `${openCall}/tools/fetch_url`, { arguments: { url: api.url } });
    expect(api.requests[0].headers["x-key"]).toBe("the-secret-value");
    expect((await client.ok("POST", `${openCall}/end`, { summary: "Done." })).contact_userdata).toEqual({
      name: "Mei 美",
      nul: "\0",
      ref: "B-1",
      tier: "gold",
    });
  },
  180_000,
);
