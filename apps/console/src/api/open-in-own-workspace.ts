import { createClient, type Outputs } from "./api.ts";
import { chooseWorkspace, chosenWorkspace } from "./chosen-workspace.ts";
import { queryClient, SESSION_KEY } from "./query-client.ts";

/** No contacts: a key is not unique across workspaces, and the same one elsewhere is another record. */
const RESOURCES: Record<string, "tools" | "agents" | "calls" | "runs" | "batches" | "webhooks"> = {
  "/tools/edit": "tools",
  "/agents/edit": "agents",
  "/calls/view": "calls",
  "/runs/view": "runs",
  "/batches/view": "batches",
  "/webhooks/view": "webhooks",
};

/** Loads the page again in whichever of the person's other workspaces has its object. Returns whether one has. */
export async function openInOwnWorkspace(href: string): Promise<boolean> {
  const { pathname, searchParams } = new URL(href);
  const [resource, id] = [RESOURCES[pathname], searchParams.get("id")];
  if (!resource || !id) return false;
  const workspaces =
    queryClient.getQueryData<Outputs["account"]["session"]>(SESSION_KEY)?.session?.workspaces ?? [];
  for (const workspace of workspaces) {
    if (workspace.id === chosenWorkspace()) continue;
    const router = createClient(workspace.id)[resource];
    const isThere = await router.get.query({ id }).then(
      () => true,
      () => false,
    );
    if (!isThere || location.href !== href) continue;
    chooseWorkspace(workspace.id);
    location.reload();
    return true;
  }
  return false;
}
