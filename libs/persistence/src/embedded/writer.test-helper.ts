// A process for tests to kill. It commits rows and jobs for ever, and prints the number of each row once it is committed.
import { openDatabase } from "../index.ts";

const database = await openDatabase({ dataDir: process.argv[2] as string });
await database.jobs.send("interrupted", {}, { retryLimit: 1 });
await new Promise<void>(
  (started) => void database.jobs.work("interrupted", () => new Promise(() => started())),
);

for (let count = 1; ; count++) {
  await database.query("INSERT INTO settings (name, value) VALUES ($1, '')", [count]);
  console.log(count);
}
