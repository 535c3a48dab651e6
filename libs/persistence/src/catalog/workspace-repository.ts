import type { Queryable } from "../queryable.ts";
import type { Workspace as WorkspaceRow } from "../generated/client.ts";
import type { NewApiKey } from "./api-key-repository.ts";

export type { WorkspaceRow };
export type NewWorkspace = Pick<WorkspaceRow, "id" | "name" | "slug" | "isSample">;

export class WorkspaceRepository {
  readonly #database: Queryable;

  constructor(database: Queryable) {
    this.#database = database;
  }

  /** Stores both or, if the slug is taken, neither. Returns whether it stored them. */
  insert(workspace: NewWorkspace, key: NewApiKey): Promise<boolean> {
    return this.#database.transaction(async ({ prisma }) => {
      const { count } = await prisma.workspace.createMany({ data: workspace, skipDuplicates: true });
      if (count > 0) await prisma.apiKey.create({ data: { ...key, workspaceId: workspace.id } });
      return count > 0;
    });
  }

  get(id: string): Promise<WorkspaceRow> {
    return this.#database.prisma.workspace.findUniqueOrThrow({ where: { id } });
  }

  listNames(): Promise<{ id: string; name: string }[]> {
    return this.#database.prisma.workspace.findMany({
      select: { id: true, name: true },
      orderBy: { createdAt: "asc" },
    });
  }

  findSample(): Promise<WorkspaceRow | null> {
    return this.#database.prisma.workspace.findFirst({ where: { isSample: true } });
  }

  async isEmpty(): Promise<boolean> {
    return (await this.#database.prisma.workspace.findFirst({ select: { id: true } })) === null;
  }

  update(
    id: string,
    data: Partial<Pick<WorkspaceRow, "name" | "traceDays" | "transcriptDays">>,
  ): Promise<WorkspaceRow> {
    return this.#database.prisma.workspace.update({ where: { id }, data });
  }

  async delete(id: string): Promise<void> {
    await this.#database.prisma.workspace.deleteMany({ where: { id } });
  }
}
