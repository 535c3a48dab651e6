import variant from "@jitl/quickjs-wasmfile-release-sync";
import { newQuickJSWASMModuleFromVariant, newVariant, type QuickJSRuntime } from "quickjs-emscripten-core";
import { MIB } from "../limits.ts";
import type { ScriptMemory } from "./script-memory.ts";

/** Put in by the build. */
declare const QUICKJS_WASM_BASE64: string;

interface Allocator {
  _malloc(bytes: number): number;
}

export interface QuickJs {
  runtime: QuickJSRuntime;
  /** Spoils the memory's content, so a `restore` must follow. */
  growTo(byteLength: number): void;
}

export async function loadQuickJs(memory: ScriptMemory): Promise<QuickJs> {
  let allocator: Allocator | undefined;
  const emscriptenModule = {
    wasmBinary: new Uint8Array(Buffer.from(QUICKJS_WASM_BASE64, "base64")).buffer,
    postRun: [(module: Allocator) => (allocator = module)],
    printErr: () => {},
  };
  const quickJs = await newQuickJSWASMModuleFromVariant(
    newVariant(variant, { wasmMemory: memory, emscriptenModule }),
  );
  return {
    runtime: quickJs.newRuntime({ maxStackSizeBytes: MIB }),
    growTo(byteLength) {
      // Through the allocator, since Emscripten would not notice a memory that grew behind its back.
      while (memory.buffer.byteLength < byteLength) {
        if (!allocator?._malloc(MIB)) throw new RangeError("out of memory");
      }
    },
  };
}
