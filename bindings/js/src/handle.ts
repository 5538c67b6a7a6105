/// <reference lib="esnext.disposable" preserve="true" />

import { WerscoreError } from "./errors.js";
import type { Free, Pointer } from "./exports.js";
import type { Library } from "./library.js";

const forgotten = new FinalizationRegistry((release: () => void) => release());

/** Apart from the constructor, so that the closure cannot keep its handle alive. */
function releaser(library: Library, pointer: Pointer, free: Free): () => void {
  return () => library.run(() => free(pointer));
}

/** Owns an object of the library, until `dispose` or the garbage collector frees it. */
export abstract class Handle {
  /** @internal */
  protected readonly library: Library;
  readonly #pointer: Pointer;
  #release: (() => void) | undefined;

  /** @internal */
  protected constructor(library: Library, pointer: Pointer, free: Free) {
    this.library = library;
    this.#pointer = pointer;
    this.#release = releaser(library, pointer, free);
    forgotten.register(this, this.#release, this);
  }

  /** @internal */
  protected get pointer(): Pointer {
    if (!this.#release) throw new WerscoreError("invalid_argument", "used after dispose()");
    return this.#pointer;
  }

  /** Frees its memory now. Any later call but this one is an error. */
  dispose(): void {
    const release = this.#release;
    this.#release = undefined;
    forgotten.unregister(this);
    release?.();
  }

  /** The same, for `using`. */
  [Symbol.dispose](): void {
    this.dispose();
  }
}
