import { createTestDatabase } from "@patchbay/testing/test-database";
import { expect, onTestFinished, test } from "vitest";
import { claimRuns, openDatabase, writeCalls } from "../index.ts";

test("a run's two statements are planned once, whatever the size of their batches, and read no whole table", async () => {
  const { location, remove } = await createTestDatabase();
  const database = await openDatabase(location);
  onTestFinished(() => database.close().then(remove));

  // A transaction keeps to one connection.
  await database.transaction(async (transaction) => {
    for (const size of [1, 1, 1, 1, 1, 1, 2, 30, 1, 3]) {
      const runs = Array.from({ length: size }, (_, index) => ({ id: `run_${index}`, callId: "call_1" }));
      await claimRuns({ ...database, ...transaction }, runs);
      await writeCalls(
        transaction,
        runs.map(({ id, callId }) => ({ callId, fields: [], trace: { id, steps: [] } })),
      );
    }
    const statements = await transaction.query(
      `SELECT name, generic_plans::int, cardinality(parameter_types) AS parameters FROM pg_prepared_statements
       WHERE name IN ('claim_runs', 'write_calls_runs')`,
    );
    // PostgreSQL tries five plans for the actual values before its general one.
    expect(statements.map(({ generic_plans }) => generic_plans)).toEqual([5, 5]);
    for (const { name, parameters } of statements) {
      const plan = await transaction.query(
        `EXPLAIN EXECUTE ${name}(${Array(parameters).fill("NULL").join()})`,
      );
      expect(JSON.stringify(plan)).toMatch(/Index Scan using \w+ on runs/);
      expect(JSON.stringify(plan)).not.toContain("Seq Scan");
    }
  });
});
