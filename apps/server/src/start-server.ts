import type { AddressInfo } from "node:net";
import { createAccounts, type Accounts } from "@patchbay/accounts";
import { createApiServer, WorkspaceLimits, type ApiServer, type Services } from "@patchbay/api";
import { createCallsContext, endIdleCalls, followOtherServers, reportCutOffRuns } from "@patchbay/calls";
import { createCatalog } from "@patchbay/catalog";
import { addChannelRoutes, workOnPhoneCalls } from "@patchbay/channels";
import { Contacts } from "@patchbay/contacts";
import { workOnSummaries } from "@patchbay/dialogue";
import { Imports } from "@patchbay/importers";
import {
  applyRetention,
  createId,
  IDLE_CALLS_QUEUE,
  openDatabase,
  rollUpRuns,
  type Database,
} from "@patchbay/persistence";
import { createSandbox } from "@patchbay/sandbox";
import { deliverWebhooks, Webhooks } from "@patchbay/webhooks";
import type { Logger } from "pino";
import manifest from "../package.json" with { type: "json" };
import { createLogger } from "./create-logger.ts";
import { loadMasterKey } from "./load-master-key.ts";
import { logRequests } from "./log-requests.ts";
import { listenForOperator } from "./operator/operator-socket.ts";
import { performTask } from "./operator/operator-tasks.ts";
import { Sample } from "./sample/sample.ts";
import { serveConsole } from "./serve-console.ts";
import type { Settings } from "./settings.ts";
import { WorkspaceGuards } from "./workspace-guards.ts";

export interface RunningServer {
  url: string;
  app: ApiServer["app"];
  services: Services;
  database: Database;
  guards: WorkspaceGuards;
  /** Finishes the requests under way, then releases everything. */
  close(): Promise<void>;
}

/** Wires the libraries together and listens. `print` gets what is meant for the person who started it. */
export async function startServer(
  settings: Settings,
  print: (text: string) => void = console.log,
): Promise<RunningServer> {
  const logger = createLogger(settings.logLevel);
  const onError = (error: unknown): void => logger.error({ err: error }, "Background work failed");
  const opened: { close(): Promise<void> }[] = [];
  const closeLater = <Part extends (typeof opened)[number]>(part: Part): Part => {
    opened.unshift(part);
    return part;
  };
  const closeAll = async (): Promise<void> => {
    for (const part of opened) await part.close().catch(onError);
  };

  try {
    const telemetry =
      settings.telemetry &&
      closeLater((await import("./start-telemetry.ts")).startTelemetry(settings.telemetry));
    const database = closeLater(await openDatabase(settings.database, { onError }));
    const masterKey = await loadMasterKey(settings, database);
    const guards = closeLater(new WorkspaceGuards(settings.egressAllow));
    const { guardFor } = guards;
    const accounts = createAccounts({ database, masterKey, publicUrl: settings.publicUrl });
    const catalog = closeLater(
      await createCatalog({ database, masterKey, sandbox: closeLater(createSandbox()) }),
    );

    await database.jobs.repeat("purge-idempotency-keys", "*/10 * * * *", () =>
      catalog.idempotency.purgeExpired(),
    );

    const sample = closeLater(new Sample(accounts, catalog, database, guards));
    await sample.open({ createIfEmpty: database.embedded && settings.bootstrapKey === undefined });
    await bootstrap(accounts, settings, logger);
    if ("dataDir" in settings.database) {
      const { dataDir } = settings.database;
      closeLater(
        await listenForOperator(dataDir, (name, input) =>
          performTask({ database, accounts, catalog }, name, input),
        ),
      );
    }

    catalog.tools.compiler.warmUp();
    let publicUrl = settings.publicUrl ?? "";
    const calls = {
      ...createCallsContext({
        database,
        catalog,
        sandbox: closeLater(createSandbox()),
        guardFor,
        onError,
        onRun: telemetry?.onRun,
      }),
      publicUrl: () => publicUrl.replace(/\/+$/, ""),
    };
    closeLater({ close: () => calls.drain() });
    await database.jobs.repeat(IDLE_CALLS_QUEUE, "* * * * *", () => endIdleCalls(calls));
    await database.jobs.repeat("roll-up-runs", "* * * * *", () => rollUpRuns(database));
    await database.jobs.repeat("apply-retention", "17 * * * *", () => applyRetention(database));
    closeLater(followOtherServers(calls));
    closeLater(reportCutOffRuns(calls));
    await workOnSummaries(calls);
    closeLater(deliverWebhooks({ database, vault: catalog.vault, guardFor, onError }));

    const services: Services = {
      accounts,
      catalog,
      imports: new Imports(catalog),
      contacts: new Contacts(database, (callId) => calls.liveCalls.forget(callId)),
      calls,
      webhooks: new Webhooks(database, catalog.vault),
      limits: new WorkspaceLimits(settings.limits),
    };
    const { app } = closeLater(createApiServer(services, { logger, genReqId: () => createId("req") }));
    logRequests(app, settings.logLevel);
    telemetry?.observeRequests(app);
    app.get("/healthz", () =>
      database.query("SELECT 1").then(() => ({ status: "ok", version: manifest.version })),
    );
    await addChannelRoutes(app, calls);
    serveConsole(app);
    await app.listen({ host: settings.host, port: settings.port });

    const url = localUrl(app.server.address() as AddressInfo);
    publicUrl ||= url;
    // Only now can the carrier report back.
    closeLater(await workOnPhoneCalls(calls));
    const setupLink = await accounts.owner.createSetupLink(publicUrl);
    print(`Patchbay is ready at ${publicUrl}`);
    await sample.announce(publicUrl, print);
    if (setupLink)
      print(`To use the console, create its owner's account at this one-time link:\n\n  ${setupLink}\n`);

    let closing: Promise<void> | undefined;
    return { url, app, services, database, guards, close: () => (closing ??= closeAll()) };
  } catch (error) {
    await closeAll();
    throw error;
  }
}

async function bootstrap(accounts: Accounts, { bootstrapKey }: Settings, logger: Logger): Promise<void> {
  if (bootstrapKey !== undefined) {
    await accounts.workspaces.bootstrap(bootstrapKey);
    if (await accounts.keys.authenticate(bootstrapKey)) return;
    logger.warn("PATCHBAY_BOOTSTRAP_KEY is not a working key: it is only used on an empty database.");
  } else if (await accounts.workspaces.isEmpty()) {
    logger.warn("There is no workspace yet. The set-up link creates one, as does PATCHBAY_BOOTSTRAP_KEY.");
  }
}

function localUrl({ address, family, port }: AddressInfo): string {
  if (address === "0.0.0.0" || address === "::") return `http://127.0.0.1:${port}`;
  return `http://${family === "IPv6" ? `[${address}]` : address}:${port}`;
}
