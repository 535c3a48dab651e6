import type { Accounts } from "@patchbay/accounts";
import type { Catalog } from "@patchbay/catalog";
import { SettingRepository, type Database } from "@patchbay/persistence";
import type { WorkspaceGuards } from "../workspace-guards.ts";
import { CLINIC_HOST, SAMPLE_PHONE_NUMBER, startClinicApi, type ClinicApi } from "./clinic-api.ts";
import { createClinicWorkspace, SAMPLE_AGENT_ID } from "./create-clinic-workspace.ts";

const ANNOUNCED = "sample_announced";

/** The sample workspace and the API that its tools call. */
export class Sample {
  readonly #accounts: Accounts;
  readonly #catalog: Catalog;
  readonly #guards: WorkspaceGuards;
  readonly #settings: SettingRepository;
  #api: ClinicApi | undefined;
  #unseenKey: string | undefined;

  constructor(accounts: Accounts, catalog: Catalog, database: Database, guards: WorkspaceGuards) {
    this.#guards = guards;
    this.#accounts = accounts;
    this.#catalog = catalog;
    this.#settings = new SettingRepository(database);
  }

  async open({ createIfEmpty }: { createIfEmpty: boolean }): Promise<void> {
    const { workspaces } = this.#accounts;
    let id = await workspaces.findSampleId();
    if (id !== undefined && (await this.#settings.find(ANNOUNCED)) === undefined) {
      // The first start was cut off before it printed the key, so nobody can have used this one.
      await workspaces.discard(id);
      id = undefined;
    }
    if (createIfEmpty && (await workspaces.isEmpty())) {
      ({ id, key: this.#unseenKey } = await createClinicWorkspace(workspaces, this.#catalog));
    }
    if (id === undefined) return;
    this.#api = await startClinicApi();
    this.#guards.grant(id, { aliases: { [CLINIC_HOST]: this.#api.address } });
  }

  /** Prints the key of a sample that this start created. Only then does the sample count as existing. */
  async announce(url: string, print: (text: string) => void): Promise<void> {
    if (this.#unseenKey === undefined) return;
    print(welcome(url, this.#unseenKey));
    this.#unseenKey = undefined;
    await this.#settings.setOnce(ANNOUNCED, new Date().toISOString());
  }

  async close(): Promise<void> {
    await this.#api?.close();
  }
}

function welcome(url: string, key: string): string {
  const body = JSON.stringify({ agent_id: SAMPLE_AGENT_ID, contact_key: SAMPLE_PHONE_NUMBER });
  return `
A sample workspace, a small clinic, is set up. Save its API key: it is shown only this once.

  export PATCHBAY_API_KEY=${key}

Then start a call as one of its patients:

  curl ${url}/v1/calls -H "Authorization: Bearer $PATCHBAY_API_KEY" -d '${body}'
`;
}
