import { setPriority } from "node:os";
import type { QuickJSHandle } from "quickjs-emscripten-core";
import type { GuestReport } from "../guest/guest.ts";
import { MAX_MEMORY_BYTES, MAX_RESULT_BYTES, MIB } from "../limits.ts";
import type { Effect, Slice, SliceOutcome, Usage } from "../protocol.ts";
import { createHostFunctions, serveHostCall } from "./host-functions.ts";
import { loadQuickJs } from "./load-quickjs.ts";
import { ScriptMemory } from "./script-memory.ts";

/** `src/guest`, bundled to an expression that yields its exports. Put in by the build. */
declare const GUEST_SOURCE: string;

export interface Interpreter {
  run(slice: Slice): SliceOutcome;
  /** Returns to the state before any script ran. */
  reset(): void;
  isReusable(): boolean;
}

/** A WebAssembly memory never shrinks; past this, a new worker is the way to give it back. */
const LARGEST_KEPT_MEMORY_BYTES = 48 * MIB;
const YIELD_CPU_AFTER_MS = 250;
const OUT_OF_MEMORY: SliceOutcome = {
  type: "failed",
  kind: "memory",
  message: `code ran out of memory (${MAX_MEMORY_BYTES / MIB} MB)`,
};

/**
 * QuickJS with the script's globals installed. A fresh context is a copy of its memory as it stood
 * then. Every worker starts up alike, so the handles made here are valid in any worker's images.
 */
export async function createInterpreter(emit: (effect: Effect) => void): Promise<Interpreter> {
  const memory = new ScriptMemory();
  const quickJs = await loadQuickJs(memory);
  const { runtime } = quickJs;
  const context = runtime.newContext();
  let usage: Usage = { requests: 0, logLines: 0, logCharacters: 0 };
  let sliceStartedAt = Infinity;
  let spent = false;

  const hostFunctions = createHostFunctions(emit, () => usage);
  const host = context.newFunction("host", (call) =>
    context.newString(serveHostCall(hostFunctions, context.getString(call))),
  );
  const guest = context.evalCode(GUEST_SOURCE, "globals.js", { type: "global" }).unwrap();
  // Handles are never disposed: the next reset drops them with everything else.
  const callGuest = (name: string, ...values: QuickJSHandle[]): QuickJSHandle =>
    context.callMethod(guest, name, values).unwrap();
  callGuest("install", host);

  runtime.setInterruptHandler(() => {
    // Linux alone gives each thread its own priority. It cannot be raised again.
    if (!spent && process.platform === "linux" && performance.now() - sliceStartedAt > YIELD_CPU_AFTER_MS) {
      spent = true;
      setPriority(19);
    }
    return false;
  });
  const pristine = memory.capture();

  function enter(slice: Slice): void {
    if (slice.type === "resume") {
      usage = slice.script.usage;
      quickJs.growTo(slice.script.image.byteLength);
      memory.restore(slice.script.image);
      callGuest("deliver", context.newString(JSON.stringify(slice.answers)));
      return;
    }
    usage = { requests: 0, logLines: 0, logCharacters: 0 };
    if (slice.fixed) callGuest("fixWorld", context.newString(JSON.stringify(slice.fixed)));
    const evaluated = context.evalCode(slice.javascript, "code.ts", { type: "module" });
    if (evaluated.error) callGuest("fail", evaluated.error);
    else callGuest("start", evaluated.value, context.newString(slice.inputJson));
  }

  function readOutcome(): SliceOutcome {
    const report = JSON.parse(context.getString(callGuest("report"))) as GuestReport;
    if (report === "returned") {
      const json = context.getString(callGuest("result"));
      if (json === "") return OUT_OF_MEMORY;
      if (Buffer.byteLength(json) <= MAX_RESULT_BYTES) return { type: "returned", json };
      return { type: "failed", kind: "thrown", message: `the result exceeds ${MAX_RESULT_BYTES} bytes` };
    }
    if (report === "waiting") {
      return memory.exhausted
        ? OUT_OF_MEMORY
        : { type: "suspended", script: { image: memory.capture(), usage } };
    }
    if (memory.exhausted || report.thrown.startsWith("InternalError: out of memory")) return OUT_OF_MEMORY;
    return { type: "failed", kind: "thrown", message: report.thrown };
  }

  return {
    run(slice) {
      sliceStartedAt = performance.now();
      try {
        enter(slice);
        runtime.executePendingJobs().unwrap();
        return readOutcome();
      } catch (error) {
        // QuickJS was cut off in mid-call, so its stack pointer cannot be trusted again.
        spent = true;
        if (memory.exhausted) return OUT_OF_MEMORY;
        const message =
          error instanceof RangeError ? "InternalError: stack overflow" : "code crashed the interpreter";
        return { type: "failed", kind: "thrown", message };
      }
    },
    reset: () => memory.restore(pristine),
    isReusable: () => !spent && !memory.exhausted && memory.buffer.byteLength <= LARGEST_KEPT_MEMORY_BYTES,
  };
}
