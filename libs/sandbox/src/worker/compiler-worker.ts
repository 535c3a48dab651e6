import { parentPort, workerData, type MessagePort } from "node:worker_threads";
import { compileCode, type CodeSyntaxError } from "../compile-code.ts";
import type { CompilerAnswer } from "../protocol.ts";

const port = parentPort as MessagePort;
const timeoutMs = workerData as number | undefined;

function answer(sourceTs: string): CompilerAnswer {
  try {
    return compileCode(sourceTs, timeoutMs);
  } catch (error) {
    const { problem, line } = error as CodeSyntaxError;
    return { problem, line };
  }
}

// Loads and warms the parsers before anyone waits for them.
answer("export default async (input: { a: string }) => ({ a: input.a });");
port.on("message", (sourceTs: string) => port.postMessage(answer(sourceTs)));
