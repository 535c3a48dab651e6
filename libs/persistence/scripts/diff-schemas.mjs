import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import * as bindings from "@prisma/schema-engine-wasm/schema_engine_bg";

// The package's entry point imports its WebAssembly as a module, which Node 20 cannot do.
const entry = createRequire(import.meta.url).resolve("@prisma/schema-engine-wasm");
const { instance } = await WebAssembly.instantiate(readFileSync(join(entry, "../schema_engine_bg.wasm")), {
  "./schema_engine_bg.js": bindings,
});
bindings.__wbg_set_wasm(instance.exports);
instance.exports.__wbindgen_start();

/** The SQL that turns one Prisma schema (or, given none, an empty database) into another. Empty if they agree. */
export async function diffSchemas(before, after) {
  const target = (content) => ({ tag: "schemaDatamodel", files: [{ path: "schema.prisma", content }] });
  const engine = await bindings.SchemaEngine.new(
    { datamodels: [["schema.prisma", after]] },
    () => {},
    offlineAdapter(),
  );
  const { exitCode, stdout } = await engine.diff({
    from: before === undefined ? { tag: "empty" } : target(before),
    to: target(after),
    script: true,
    exitCode: true,
    filters: { externalTables: [], externalEnums: [] },
  });
  return exitCode === 0 ? "" : stdout;
}

/** The engine sets up a connection before anything else, although comparing two schema files reads nothing from it. */
function offlineAdapter() {
  const identity = { provider: "postgres", adapterName: "@prisma/adapter-pg", errorRegistry: {} };
  const ok = (value) => ({ ok: true, value, map: (change) => ok(change(value)) });
  const connect = async () =>
    ok({
      ...identity,
      queryRaw: async () => ok({ columnNames: [], columnTypes: [], rows: [] }),
      executeRaw: async () => ok(0),
      executeScript: async () => ok(),
      startTransaction: async () => ok(),
      dispose: async () => ok(),
      getConnectionInfo: () => ok({ supportsRelationJoins: true }),
    });
  return { ...identity, connect, connectToShadowDb: connect };
}
