import type { Database } from "../database.ts";

export class SettingRepository {
  readonly #settings: Database["prisma"]["setting"];

  constructor(database: Database) {
    this.#settings = database.prisma.setting;
  }

  async find(name: string): Promise<string | undefined> {
    return (await this.#settings.findUnique({ where: { name } }))?.value;
  }

  /** The first value stays, also when servers start together. */
  async setOnce(name: string, value: string): Promise<void> {
    await this.#settings.createMany({ data: { name, value }, skipDuplicates: true });
  }
}
