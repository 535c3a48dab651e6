// Times a large import, with the longest wait of other requests meanwhile, and a replay of a tool's tests.
import { MAX_TESTS_PER_TOOL } from "@patchbay/definitions";
import { startServerProcess } from "@patchbay/testing/server-process";
import { stringify } from "yaml";

const SCHEMAS = 7000;
const OPERATIONS = 20;

const reference = (index: number): object => ({ $ref: `#/components/schemas/S${index % SCHEMAS}` });
const numbered = (count: number, entry: (index: number) => [string, object]): object =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => entry(index)));
const source = {
  openapi: "3.1.0",
  servers: [{ url: "https://api.example.com" }],
  paths: numbered(SCHEMAS, (index) => [
    `/things${index}`,
    { post: { requestBody: { content: { "application/json": { schema: reference(index) } } } } },
  ]),
  components: {
    schemas: numbered(SCHEMAS, (index) => [
      `S${index}`,
      {
        type: "object",
        properties: numbered(30, (field) => [`field${field}`, reference(index * 7 + field)]),
      },
    ]),
  },
};
const operations = Array.from({ length: OPERATIONS }, (_, index) => `POST /things${index}`);

const server = await startServerProcess();
async function time(label: string, path: string, body: string): Promise<void> {
  const started = performance.now();
  let elapsed: number | undefined;
  let longestWait = 0;
  const working = server.ok("POST", path, body).finally(() => (elapsed = performance.now() - started));
  const isWorking = (): boolean => elapsed === undefined;
  while (isWorking()) {
    const sent = performance.now();
    await server.ok("GET", "/healthz");
    longestWait = Math.max(longestWait, performance.now() - sent);
  }
  await working;
  console.log(
    `${label}: ${elapsed?.toFixed(0)} ms; other requests waited at most ${longestWait.toFixed(0)} ms`,
  );
}

try {
  for (const [format, document] of Object.entries({
    JSON: JSON.stringify(source),
    YAML: stringify(source),
  })) {
    const label = `${OPERATIONS} operations of ${(document.length / 1e6).toFixed(1)} MB of ${format}`;
    await time(label, "/v1/imports/openapi", JSON.stringify({ document, operations }));
  }
  const lookUp = { kind: "http", config: { method: "GET", url: "https://api.example.com/orders" } };
  const tool = (await server.ok("POST", "/v1/tools", { name: "replayed", operations: [lookUp] })) as {
    id: string;
  };
  const run = (await server.ok("POST", `/v1/tools/${tool.id}/run`, { mocks: [{ path: "0" }] })) as {
    id: string;
  };
  for (let index = 0; index < MAX_TESTS_PER_TOOL; index++)
    await server.ok("POST", `/v1/runs/${run.id}/save-as-test`, { name: `Test ${index}` });
  await time(`Publishing with ${MAX_TESTS_PER_TOOL} tests`, `/v1/tools/${tool.id}/publish`, "{}");
} finally {
  await server.close();
}
