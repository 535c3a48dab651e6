/**
 * A script runs in slices. A slice lasts until the script ends or can only wait for `fetch`; its
 * memory is then copied out, so a waiting script holds no worker and any worker can resume it.
 */
import type { SandboxErrorKind } from "./sandbox-error.ts";

export type LogLevel = "log" | "info" | "warn" | "error" | "debug";

export interface SandboxRequest {
  url: string;
  method: string;
  headers: [string, string][];
  body: string | null;
}

export interface SandboxResponse {
  status: number;
  headers: Record<string, string>;
  body: string;
}

export type FetchAnswer = { id: number } & ({ response: SandboxResponse } | { error: string });

/** The pages of a WebAssembly memory that hold anything. */
export interface MemoryImage {
  byteLength: number;
  pageNumbers: number[];
  pages: ArrayBuffer;
}

/** Counted outside the script's memory, where the script cannot change it. */
export interface Usage {
  requests: number;
  logLines: number;
  logCharacters: number;
}

export interface SuspendedScript {
  image: MemoryImage;
  usage: Usage;
}

export type Slice =
  | { type: "start"; javascript: string; inputJson: string; fixed?: { now: number; seed: string } }
  | { type: "resume"; script: SuspendedScript; answers: FetchAnswer[] };

export type Effect =
  { type: "log"; level: LogLevel; text: string } | { type: "fetch"; id: number; request: SandboxRequest };

export type SliceOutcome =
  | { type: "returned"; json: string }
  | { type: "failed"; kind: SandboxErrorKind; message: string }
  | { type: "suspended"; script: SuspendedScript };

export type WorkerMessage =
  Effect | { type: "ready" } | { type: "ended"; outcome: SliceOutcome; reusable: boolean };

export type CompilerAnswer = { javascript: string } | { problem: string; line: number };
