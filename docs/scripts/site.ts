// Writes what the pages take from the product's schemas, then runs the Astro commands that it is given.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { describeApi } from "@patchbay/api";
import * as definitions from "@patchbay/definitions";
import { z } from "zod";

const named = { ...definitions, ...definitions.operationSchemas };
const schemas = Object.entries(named).flatMap(([name, schema]) =>
  schema instanceof z.ZodType
    ? [[name, z.toJSONSchema(schema, { io: "input", unrepresentable: "any" })]]
    : [],
);

mkdirSync("generated", { recursive: true });
writeFileSync("generated/schemas.json", JSON.stringify(Object.fromEntries(schemas)));
writeFileSync("generated/openapi.json", JSON.stringify(await describeApi()));

for (const command of process.argv.slice(2)) {
  execFileSync("astro", [command], {
    stdio: "inherit",
    env: { ...process.env, ASTRO_TELEMETRY_DISABLED: "1" },
  });
}
