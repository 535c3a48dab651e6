import type { PageInput } from "@patchbay/definitions";
import { createId } from "../create-id.ts";
import type { Queryable } from "../queryable.ts";
import type { Secret as SecretRow } from "../generated/client.ts";
import { newestFirst } from "../sql/newest-first.ts";

export type { SecretRow };
export type SealedSecret = Pick<SecretRow, "name" | "sealedValue" | "allowedHosts">;
type SecretWrite = Omit<SealedSecret, "allowedHosts"> & { allowedHosts?: string[] };

// One statement, so that the revision is that of these very values.
const LOAD_SECRETS = {
  name: "load_secrets",
  text: `SELECT w.secrets_revision AS revision, s.name, s.sealed_value AS "sealedValue",
                s.allowed_hosts AS "allowedHosts"
         FROM workspaces w LEFT JOIN secrets s ON s.workspace_id = w.id AND s.name = ANY($2)
         WHERE w.id = $1`,
};

export class SecretRepository {
  readonly #database: Queryable;

  constructor(database: Queryable) {
    this.#database = database;
  }

  /** Without `allowedHosts`, an existing secret keeps its list. */
  put(workspaceId: string, secret: SecretWrite): Promise<SecretRow> {
    return this.#change(workspaceId, (prisma) =>
      prisma.secret.upsert({
        where: { workspaceId_name: { workspaceId, name: secret.name } },
        create: toNewRow(workspaceId, secret),
        update: secret,
      }),
    );
  }

  /** Returns nothing if the name is taken. */
  async insert(workspaceId: string, secret: SecretWrite): Promise<SecretRow | undefined> {
    const [row] = await this.#change(workspaceId, (prisma) =>
      prisma.secret.createManyAndReturn({ data: toNewRow(workspaceId, secret), skipDuplicates: true }),
    );
    return row;
  }

  /** Changes the fields that are given. Returns nothing if there is no such secret. */
  async update(
    workspaceId: string,
    { name, ...data }: Partial<SealedSecret> & { name: string },
  ): Promise<SecretRow | undefined> {
    const [row] = await this.#change(workspaceId, (prisma) =>
      prisma.secret.updateManyAndReturn({ where: { workspaceId, name }, data }),
    );
    return row;
  }

  /** Returns whether there was such a secret. */
  async delete(workspaceId: string, name: string): Promise<boolean> {
    const { count } = await this.#change(workspaceId, (prisma) =>
      prisma.secret.deleteMany({ where: { workspaceId, name } }),
    );
    return count > 0;
  }

  list(workspaceId: string, page: PageInput): Promise<SecretRow[]> {
    return this.#database.prisma.secret.findMany(newestFirst(workspaceId, page));
  }

  listHosts(workspaceId: string): Promise<Pick<SecretRow, "name" | "allowedHosts">[]> {
    return this.#database.prisma.secret.findMany({
      where: { workspaceId },
      select: { name: true, allowedHosts: true },
    });
  }

  async load(
    workspaceId: string,
    names: readonly string[],
  ): Promise<{ revision: number; secrets: SealedSecret[] }> {
    type Row = { revision: number } & (SealedSecret | { name: null });
    const rows = await this.#database.query<Row>(LOAD_SECRETS, [workspaceId, names]);
    return { revision: rows[0]?.revision ?? 0, secrets: rows.filter((row) => row.name !== null) };
  }

  #change<Result>(
    workspaceId: string,
    work: (prisma: Queryable["prisma"]) => Promise<Result>,
  ): Promise<Result> {
    return this.#database.transaction(async ({ prisma }) => {
      await prisma.workspace.update({
        where: { id: workspaceId },
        data: { secretsRevision: { increment: 1 } },
      });
      return work(prisma);
    });
  }
}

function toNewRow(workspaceId: string, secret: SecretWrite): Omit<SecretRow, "createdAt" | "updatedAt"> {
  return { ...secret, id: createId("secret"), workspaceId, allowedHosts: secret.allowedHosts ?? [] };
}
