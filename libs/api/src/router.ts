import { agentsRouter } from "./routers/agents.ts";
import { keysRouter } from "./routers/keys.ts";
import { secretsRouter } from "./routers/secrets.ts";
import { toolsRouter } from "./routers/tools.ts";
import { workspaceRouter } from "./routers/workspace.ts";
import { router } from "./trpc.ts";

export const appRouter = router({
  tools: toolsRouter,
  agents: agentsRouter,
  secrets: secretsRouter,
  keys: keysRouter,
  workspace: workspaceRouter,
});

export type AppRouter = typeof appRouter;
