import type { Queryable } from "../queryable.ts";

export class SettingRepository {
  readonly #settings: Queryable["prisma"]["setting"];

  constructor(database: Queryable) {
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
