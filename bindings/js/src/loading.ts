import { Library } from "./library.js";

/** The WebAssembly module: its address, its bytes, or itself compiled. */
export type ModuleSource = URL | string | BufferSource | WebAssembly.Module;

/** Node's way to its own modules that bundlers for the browser do not try to follow. */
interface NodeProcess {
  getBuiltinModule(name: "node:fs/promises"): { readFile(file: URL): Promise<BufferSource> };
}

let loading: Promise<Library> | undefined;

async function read(address: URL | string): Promise<BufferSource> {
  const { process } = globalThis as { process?: NodeProcess };
  if (process && String(address).startsWith("file:")) {
    return process.getBuiltinModule("node:fs/promises").readFile(new URL(address));
  }
  const response = await fetch(address);
  if (!response.ok) {
    throw new Error(
      `werscore: ${address} gave ${response.status}; tell init() where the module is`,
    );
  }
  return response.arrayBuffer();
}

async function instantiate(source: ModuleSource): Promise<Library> {
  const code = typeof source === "string" || source instanceof URL ? await read(source) : source;
  const module =
    code instanceof WebAssembly.Module ? code : await WebAssembly.compile(code as BufferSource);
  return new Library(await WebAssembly.instantiate(module));
}

/** The one instance that all scorers share. A load that fails is tried again by the next call. */
export function loadLibrary(source?: ModuleSource): Promise<Library> {
  // Bundlers recognise this form of URL, and copy the file.
  loading ??= instantiate(source ?? new URL("./werscore.wasm", import.meta.url)).catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

/**
 * Loads the WebAssembly module now, by default from beside this file. It is optional, since the
 * first call that needs the module loads it. After that, `source` is not looked at.
 */
export async function init(source?: ModuleSource): Promise<void> {
  await loadLibrary(source);
}
