import type { Accounts } from "@patchbay/accounts";
import type { Catalog } from "@patchbay/catalog";
import {
  apiKeyInputSchema,
  PatchbayError,
  workspaceNameSchema,
  type CreatedApiKey,
} from "@patchbay/definitions";
import type { Database } from "@patchbay/persistence";

export interface KeyRequest {
  name: string;
  role: string;
  /** A name or an id. Needed if there are several. */
  workspace?: string;
  /** The name of a workspace to create for the key. */
  newWorkspace?: string;
}

export async function createKey(
  { database, accounts, catalog }: { database: Database; accounts: Accounts; catalog: Catalog },
  { name, role, workspace: wanted, newWorkspace }: KeyRequest,
): Promise<CreatedApiKey & { workspace: { id: string; name: string } }> {
  const input = apiKeyInputSchema.safeParse({ name, role }).data;
  if (!input || !workspaceNameSchema.optional().safeParse(newWorkspace).success)
    throw new PatchbayError("BAD_REQUEST", "A name has 1 to 128 characters.");
  const workspaces = await database.prisma.workspace.findMany({
    select: { id: true, name: true },
    orderBy: { createdAt: "asc" },
  });

  const create = (workspaceId: string): Promise<CreatedApiKey> =>
    accounts.keys.create(
      workspaceId,
      input,
      catalog.audit.recording({ workspaceId, action: "keys.create", credentialId: null }),
    );

  if (newWorkspace !== undefined) {
    if (workspaces.some((workspace) => workspace.name === newWorkspace))
      throw new PatchbayError(
        "CONFLICT",
        `A workspace is already named '${newWorkspace}'. Choose it with --workspace.`,
      );
    if (input.role !== "admin")
      throw new PatchbayError("BAD_REQUEST", "A workspace's first key must be an admin key.");
    const { id, key: unseen } = await accounts.workspaces.create({ name: newWorkspace });
    const created = await create(id);
    // A workspace is born with a key, which nobody will ever hold.
    const first = await accounts.keys.authenticate(unseen);
    if (first) await accounts.keys.revoke(id, first.credentialId);
    return { ...created, workspace: { id, name: newWorkspace } };
  }

  const [workspace, ...others] = workspaces.filter(({ id, name }) => [undefined, id, name].includes(wanted));
  if (!workspace || others.length > 0) {
    const choices = workspaces.map(({ id, name }) => `\n  ${id}  ${name}`).join("");
    const problem = workspace
      ? "Several workspaces fit."
      : `There is no workspace${wanted ? ` '${wanted}'` : ""}.`;
    throw new PatchbayError(
      "BAD_REQUEST",
      `${problem} Choose one with --workspace, or make one with --new-workspace.${choices}`,
    );
  }
  return { ...(await create(workspace.id)), workspace };
}
