// Compiles JSON Schema's own schema ahead of time, which would take every command 45 ms.
import { mkdirSync, writeFileSync } from "node:fs";
import { Ajv2020 } from "ajv/dist/2020.js";
import standaloneCode from "ajv/dist/standalone/index.js";

const ajv = new Ajv2020({ strict: false, logger: false, code: { source: true } });
const folder = new URL("../src/generated/", import.meta.url);
mkdirSync(folder, { recursive: true });
writeFileSync(new URL("validate-schema.cjs", folder), standaloneCode(ajv, ajv.getSchema(ajv.defaultMeta())));
writeFileSync(
  new URL("validate-schema.d.cts", folder),
  `declare const validateSchema: import("ajv").ValidateFunction;\nexport = validateSchema;\n`,
);
