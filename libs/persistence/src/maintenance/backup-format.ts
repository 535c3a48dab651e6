export const BACKUP_FORMAT = "patchbay-backup-1";

/** Every value is in PostgreSQL's text form, which any later version reads. */
export type BackupRow = (string | null)[];

/** A backup is these entries, in this order. */
export type BackupEntry =
  | { format: typeof BACKUP_FORMAT; migrations: string[] }
  | { table: string; columns: string[]; rows: BackupRow[] }
  | { queue: string; data: object; retryLimit: number }
  | { total_rows: number };

export class BackupError extends Error {
  override name = "BackupError";
}

const GROUP_CHARACTERS = 1_000_000;

/** Groups rows by their size, so that neither an entry nor a statement grows with the database. */
export async function* inGroups(rows: AsyncIterable<BackupRow> | BackupRow[]): AsyncGenerator<BackupRow[]> {
  let [group, characters] = [[] as BackupRow[], 0];
  for await (const row of rows) {
    group.push(row);
    for (const value of row) characters += (value?.length ?? 0) + 1;
    if (characters < GROUP_CHARACTERS) continue;
    yield group;
    [group, characters] = [[], 0];
  }
  if (group.length > 0) yield group;
}
