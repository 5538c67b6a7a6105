// The view is kept in the address, as `#section?key=value`, so that it can be reloaded, gone back
// to and sent. Anyone can write an address, so what it holds is checked like any input.

function addressParts() {
  const [section, ...query] = location.hash.slice(1).split("?");
  return { section, values: new URLSearchParams(query.join("?")) };
}

export const addressedSection = () => addressParts().section;

/** @param {string} key */
export const recall = (key) => addressParts().values.get(key) ?? "";

/**
 * The number under `key`, if it is an index below `length`; otherwise 0.
 * @param {string} key
 * @param {number} length
 */
export function recallIndex(key, length) {
  const index = Number(recall(key));
  return Number.isInteger(index) && index >= 0 && index < length ? index : 0;
}

/**
 * Makes a step that Back undoes. A value of 0 or "" is the default, and is left out.
 * @param {Element | null} from The control that changed, whose section the address names.
 * @param {Record<string, string | number>} changes
 * @param {boolean} amends Whether to change the last step in place of making one.
 */
export function remember(from, changes, amends = false) {
  const { section, values } = addressParts();
  for (const [key, value] of Object.entries(changes)) {
    if (value) values.set(key, String(value));
    else values.delete(key);
  }
  const address = `#${from?.closest("section")?.id ?? section}${values.size ? "?" : ""}${values}`;
  if (address === location.hash) return;
  try {
    history[amends ? "replaceState" : "pushState"](null, "", address);
  } catch {
    // A frame in a notebook has no address of its own. The page works without one.
  }
}
