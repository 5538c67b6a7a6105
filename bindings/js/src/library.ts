import { ERROR_KINDS, SIDES, WerscoreError } from "./errors.js";
import type { Exports, Free, Pointer, Status, View } from "./exports.js";
import { COUNTS_BYTES, POINTER_BYTES, STR_BYTES } from "./exports.js";

/** The arguments of most calls fit in this many bytes, and so need no allocation. */
const FRAME_BYTES = 1 << 16;
/** Rust allocates no more at once, and a size past 32 bits would wrap on its way there. */
const MOST_BYTES = 2 ** 31 - 1;

// A byte order mark at the start of a text is part of that text.
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** An instance of the WebAssembly module: its memory, and the rules for calling it. */
export class Library {
  readonly exports: Exports;
  /** Where a call writes its counts, number or handle. */
  readonly out: Pointer;
  /** Where a call writes its error. */
  readonly error: Pointer;

  readonly #stackTop: number;
  readonly #frame: Pointer;
  #frameUsed = 0;
  readonly #allocations: { data: Pointer; size: number }[] = [];
  #buffer = new ArrayBuffer(0);
  #bytes = new Uint8Array(this.#buffer);
  #fields = new DataView(this.#buffer);

  constructor(instance: WebAssembly.Instance) {
    this.exports = instance.exports as unknown as Exports;
    this.#stackTop = this.exports.__stack_pointer.value;
    const [random = 0n] = crypto.getRandomValues(new BigUint64Array(1));
    this.exports.werscore_wasm_seed(random);
    this.#frame = this.#allocate(FRAME_BYTES);
    this.out = this.#allocate(COUNTS_BYTES);
    this.error = this.#allocate(POINTER_BYTES);
  }

  /** The whole memory. Any call of the module may grow it, which empties earlier views. */
  get bytes(): Uint8Array {
    if (this.#bytes.length === 0) this.#viewMemory();
    return this.#bytes;
  }

  /** The same. Asking the module or a view for it is a call into the engine. */
  get buffer(): ArrayBuffer {
    if (this.#bytes.length === 0) this.#viewMemory();
    return this.#buffer;
  }

  /** The same, for numbers. WebAssembly is little-endian. */
  get fields(): DataView {
    if (this.#bytes.length === 0) this.#viewMemory();
    return this.#fields;
  }

  /** Runs `work`, which calls the module, and then releases what it reserved. */
  run<T>(work: () => T): T {
    const frameUsed = this.#frameUsed;
    const allocations = this.#allocations.length;
    try {
      return work();
    } catch (cause) {
      // A trap unwinds nothing, so the stack that the call took would stay taken.
      this.exports.__stack_pointer.value = this.#stackTop;
      if (!(cause instanceof WebAssembly.RuntimeError)) throw cause;
      throw new WerscoreError("internal", `a bug in werscore: ${cause.message}`, { cause });
    } finally {
      this.#frameUsed = frameUsed;
      if (this.#allocations.length > allocations) this.#freeFrom(allocations);
    }
  }

  /** Memory that lasts until `run` returns, aligned for any type. */
  reserve(size: number): Pointer {
    if (size <= FRAME_BYTES - this.#frameUsed) {
      const data = this.#frame + this.#frameUsed;
      this.#frameUsed += (size + 7) & ~7;
      return data;
    }
    const data = this.#allocate(size);
    this.#allocations.push({ data, size });
    return data;
  }

  /** Throws the error of a call that failed. */
  check(status: Status): void {
    if (status !== 0) throw this.#takeError(status);
  }

  /** The handle that a call made. */
  made(status: Status): Pointer {
    this.check(status);
    return this.fields.getUint32(this.out, true);
  }

  /** What `read` gives for the handle that a call made, which is then freed. */
  take<T>(status: Status, free: Free, read: (handle: Pointer) => T): T {
    const handle = this.made(status);
    try {
      return read(handle);
    } finally {
      free(handle);
    }
  }

  /** The text that a call made. */
  takeText(status: Status): string {
    const { werscore_text_free, werscore_text_view } = this.exports;
    return this.take(status, werscore_text_free, (text) => this.text(werscore_text_view, text));
  }

  /** The bytes that `view` borrows from `handle`, in place. */
  borrow(view: View, handle: Pointer): Uint8Array {
    const str = this.reserve(STR_BYTES);
    view(str, handle);
    const data = this.fields.getUint32(str, true);
    return this.bytes.subarray(data, data + this.fields.getUint32(str + POINTER_BYTES, true));
  }

  text(view: View, handle: Pointer): string {
    return decoder.decode(this.borrow(view, handle));
  }

  #viewMemory(): void {
    this.#buffer = this.exports.memory.buffer;
    this.#bytes = new Uint8Array(this.#buffer);
    this.#fields = new DataView(this.#buffer);
  }

  #allocate(size: number): Pointer {
    // JavaScript sees an address in the upper half of the memory as negative.
    const data = size <= MOST_BYTES && this.exports.werscore_wasm_allocate(size) >>> 0;
    if (!data) throw new WerscoreError("out_of_memory", `no room for ${size} bytes of input`);
    return data;
  }

  #freeFrom(first: number): void {
    for (const { data, size } of this.#allocations.splice(first)) {
      this.exports.werscore_wasm_free(data, size);
    }
  }

  #takeError(status: Status): WerscoreError {
    const { exports } = this;
    const error = this.fields.getUint32(this.error, true);
    const message = this.text(exports.werscore_error_message, error);
    const item = Number(exports.werscore_error_item(error));
    const side = SIDES[exports.werscore_error_side(error) - 1];
    exports.werscore_error_free(error);
    const kind = ERROR_KINDS[status - 1] ?? "internal";
    return new WerscoreError(kind, message, { item: item < 0 ? undefined : item, side });
  }
}
