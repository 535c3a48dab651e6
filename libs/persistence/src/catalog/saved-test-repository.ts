import type { PageInput, TestCase } from "@patchbay/definitions";
import { createId } from "../create-id.ts";
import type { SavedTest } from "../generated/client.ts";
import type { Queryable } from "../queryable.ts";

export type SavedTestRow = Omit<SavedTest, "content" | "contactKey"> & { content: Omit<TestCase, "name"> };

/** It checks no workspace: pass only the id of a tool that was found in one. */
export class SavedTestRepository {
  readonly #database: Queryable;

  constructor(database: Queryable) {
    this.#database = database;
  }

  /** Returns nothing if the name is taken and not to be replaced. */
  async put(
    toolId: string,
    { name, ...content }: TestCase,
    { runId, replace }: { runId?: string; replace: boolean },
  ): Promise<SavedTestRow | undefined> {
    const [row] = await this.#database.query<SavedTestRow>(
      `INSERT INTO saved_tests (id, tool_id, name, run_id, contact_key, content) VALUES ($1, $2, $3, $4, $5, $6)
       ON CONFLICT (tool_id, name) DO UPDATE SET content = $6, contact_key = $5, run_id = $4 WHERE $7
       RETURNING id, tool_id AS "toolId", name, run_id AS "runId", content, created_at AS "createdAt"`,
      [
        createId("test"),
        toolId,
        name,
        runId ?? null,
        content.input.system_vars.contact_key ?? null,
        JSON.stringify(content),
        replace,
      ],
    );
    return row;
  }

  async list(toolId: string, { limit, cursor = "" }: PageInput): Promise<SavedTestRow[]> {
    const where = { toolId, id: { gt: cursor } };
    const rows = await this.#database.prisma.savedTest.findMany({
      where,
      orderBy: { id: "asc" },
      take: limit + 1,
    });
    return rows as unknown as SavedTestRow[];
  }

  listNames(toolId: string): Promise<{ id: string; name: string; runId: string | null }[]> {
    return this.#database.prisma.savedTest.findMany({
      where: { toolId },
      select: { id: true, name: true, runId: true },
      orderBy: { id: "asc" },
    });
  }

  async find(toolId: string, id: string): Promise<SavedTestRow | null> {
    return (await this.#database.prisma.savedTest.findFirst({
      where: { toolId, id },
    })) as SavedTestRow | null;
  }

  /** Returns false if another test has the name. */
  async rename(id: string, name: string): Promise<boolean> {
    try {
      await this.#database.prisma.savedTest.updateMany({ where: { id }, data: { name } });
      return true;
    } catch (error) {
      if ((error as { code?: string }).code === "P2002") return false;
      throw error;
    }
  }

  async setContent(id: string, content: SavedTestRow["content"]): Promise<void> {
    await this.#database.query("UPDATE saved_tests SET content = $2 WHERE id = $1", [
      id,
      JSON.stringify(content),
    ]);
  }

  /** Without an id, all of the tool's. */
  async delete(toolId: string, id?: string): Promise<void> {
    await this.#database.prisma.savedTest.deleteMany({ where: { toolId, id } });
  }
}
