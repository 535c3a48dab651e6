import type { PageInput, TestCase } from "@patchbay/definitions";
import { createId } from "../create-id.ts";
import type { Database } from "../database.ts";

export interface SavedTestRow {
  id: string;
  tool_id: string;
  name: string;
  run_id: string | null;
  content: Omit<TestCase, "name">;
  created_at: Date;
}

const COLUMNS = "id, tool_id, name, run_id, content, created_at";

/** It checks no workspace: pass only the id of a tool that was found in one. */
export class SavedTestRepository {
  readonly #database: Database;

  constructor(database: Database) {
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
       ON CONFLICT (tool_id, name) DO UPDATE SET content = $6, contact_key = $5, run_id = $4 WHERE $7 RETURNING ${COLUMNS}`,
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

  list(toolId: string, { limit, cursor }: PageInput): Promise<SavedTestRow[]> {
    return this.#database.query(
      `SELECT ${COLUMNS} FROM saved_tests WHERE tool_id = $1 AND id > $2 ORDER BY id LIMIT $3`,
      [toolId, cursor ?? "", limit + 1],
    );
  }

  listNames(toolId: string): Promise<{ id: string; name: string }[]> {
    return this.#database.prisma.savedTest.findMany({
      where: { toolId },
      select: { id: true, name: true },
      orderBy: { id: "asc" },
    });
  }

  async find(toolId: string, id: string): Promise<SavedTestRow | undefined> {
    const text = `SELECT ${COLUMNS} FROM saved_tests WHERE tool_id = $1 AND id = $2`;
    return (await this.#database.query<SavedTestRow>(text, [toolId, id]))[0];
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
