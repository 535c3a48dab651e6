// Builds if need be, then becomes the server: with no child process, signals and exit codes need no relaying.
import { fileURLToPath } from "node:url";
import "./build.mjs";

const main = new URL("../../apps/server/dist/main.mjs", import.meta.url);
process.argv.splice(1, 1, fileURLToPath(main), "serve");
await import(main.href);
