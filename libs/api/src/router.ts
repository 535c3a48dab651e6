import { agentsRouter } from "./routers/agents.ts";
import { batchesRouter } from "./routers/batches.ts";
import { callsRouter } from "./routers/calls.ts";
import { contactsRouter } from "./routers/contacts.ts";
import { conversationsRouter } from "./routers/conversations.ts";
import { impactRouter } from "./routers/impact.ts";
import { importsRouter } from "./routers/imports.ts";
import { keysRouter } from "./routers/keys.ts";
import { numbersRouter, phoneAccountsRouter } from "./routers/numbers.ts";
import { runsRouter } from "./routers/runs.ts";
import { secretsRouter } from "./routers/secrets.ts";
import { testsRouter } from "./routers/tests.ts";
import { toolsRouter } from "./routers/tools.ts";
import { webhooksRouter } from "./routers/webhooks.ts";
import { workspaceRouter } from "./routers/workspace.ts";
import { router } from "./trpc.ts";

export const appRouter = router({
  tools: toolsRouter,
  tests: testsRouter,
  imports: importsRouter,
  agents: agentsRouter,
  impact: impactRouter,
  calls: callsRouter,
  conversations: conversationsRouter,
  runs: runsRouter,
  contacts: contactsRouter,
  phoneAccounts: phoneAccountsRouter,
  numbers: numbersRouter,
  batches: batchesRouter,
  webhooks: webhooksRouter,
  secrets: secretsRouter,
  keys: keysRouter,
  workspace: workspaceRouter,
});

export type AppRouter = typeof appRouter;
