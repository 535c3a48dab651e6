import { parentPort, workerData } from "node:worker_threads";
import { readOpenApi, type OpenApiJob } from "./read-openapi.ts";

parentPort?.postMessage(readOpenApi(workerData as OpenApiJob));
