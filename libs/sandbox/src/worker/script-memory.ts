import { MAX_MEMORY_BYTES, MIB } from "../limits.ts";
import type { MemoryImage } from "../protocol.ts";

const PAGE_BYTES = 65_536;
const EMPTY_PAGE = Buffer.alloc(PAGE_BYTES);
/** QuickJS's static data and stack. */
const INTERPRETER_BYTES = 6 * MIB;

/** The part of `WebAssembly.Memory` in use here; Node's types leave it out. */
interface WasmMemory {
  readonly buffer: ArrayBuffer;
  grow(pages: number): number;
}
declare const WebAssembly: { Memory: new (size: { initial: number; maximum: number }) => WasmMemory };

/**
 * The interpreter's whole state, whenever it is not running. QuickJS's own memory limit can be
 * outrun; the maximum of a WebAssembly memory cannot.
 */
export class ScriptMemory extends WebAssembly.Memory {
  /** Whether the last attempt to grow was refused. */
  exhausted = false;

  constructor() {
    super({ initial: (16 * MIB) / PAGE_BYTES, maximum: (MAX_MEMORY_BYTES + INTERPRETER_BYTES) / PAGE_BYTES });
  }

  override grow(pages: number): number {
    this.exhausted = true;
    const previous = super.grow(pages);
    this.exhausted = false;
    return previous;
  }

  capture(): MemoryImage {
    const bytes = Buffer.from(this.buffer);
    const pageNumbers: number[] = [];
    for (let page = 0; page * PAGE_BYTES < bytes.length; page++)
      if (!isEmpty(bytes, page)) pageNumbers.push(page);
    const pages = Buffer.allocUnsafeSlow(pageNumbers.length * PAGE_BYTES);
    pageNumbers.forEach((page, index) =>
      bytes.copy(pages, index * PAGE_BYTES, page * PAGE_BYTES, (page + 1) * PAGE_BYTES),
    );
    return { byteLength: bytes.length, pageNumbers, pages: pages.buffer };
  }

  /** Leaves exactly `image` in the memory, and no byte of what was there. */
  restore(image: MemoryImage): void {
    const bytes = Buffer.from(this.buffer);
    const pages = Buffer.from(image.pages);
    for (let page = 0, index = 0; page * PAGE_BYTES < bytes.length; page++) {
      if (image.pageNumbers[index] === page) {
        pages.copy(bytes, page * PAGE_BYTES, index * PAGE_BYTES, ++index * PAGE_BYTES);
      } else if (!isEmpty(bytes, page)) {
        // Only then: writing to a page that was never touched would make the system back it.
        EMPTY_PAGE.copy(bytes, page * PAGE_BYTES);
      }
    }
  }
}

function isEmpty(bytes: Buffer, page: number): boolean {
  return EMPTY_PAGE.compare(bytes, page * PAGE_BYTES, (page + 1) * PAGE_BYTES) === 0;
}
