import type { Alignment } from "./alignment.js";
import { toJson } from "./inputs.js";
import { loadLibrary } from "./loading.js";
import { writeText } from "./texts.js";
import type { RenderOptions, Report } from "./types.js";

/** A report's summary or an alignment, as text or in another style such as HTML. */
export async function render(
  result: Report | Alignment,
  options: RenderOptions = {},
): Promise<string> {
  const library = await loadLibrary();
  const { exports, out, error } = library;
  return library.run(() => {
    const json = writeText(library, JSON.stringify(result));
    const chosen = writeText(library, toJson(options, "invalid_config"));
    return library.takeText(exports.werscore_render(json, chosen, out, error));
  });
}
