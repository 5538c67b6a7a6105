import { readFileSync } from "node:fs";
import { join } from "node:path";

/** A file of the checkout. The tests run outside it, against the installed package. */
export function readBytes(path: string): Buffer {
  return readFileSync(join(process.env.WERSCORE_CHECKOUT ?? "", path));
}

export function readText(path: string): string {
  return readBytes(path).toString();
}
