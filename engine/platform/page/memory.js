// Passing bytes to the game and back.

/** @type {Uint8Array} */
let offered = new Uint8Array();

/** The most that `getRandomValues` fills in one call. */
const RANDOM_BYTES = 65536;

/**
 * The game's own bytes, which are good only until it next runs.
 * @param {number} start
 * @param {number} length
 */
function view(start, length) {
  return new Uint8Array(wasm_memory.buffer, start >>> 0, length);
}

/**
 * @param {number} start
 * @param {number} length
 */
export function readBytes(start, length) {
  return view(start, length).slice();
}

/**
 * @param {number} start
 * @param {number} length
 */
export function readText(start, length) {
  return new TextDecoder().decode(view(start, length));
}

/**
 * Keeps something for the game to take, and gives its length, or -1 for nothing.
 * @param {Uint8Array | string | null | undefined} content
 */
export function offer(content) {
  if (content === null || content === undefined) {
    return -1;
  }
  offered = typeof content === "string" ? new TextEncoder().encode(content) : content;
  return offered.length;
}

export const imports = {
  /** @type {(into: number, length: number) => void} */
  offered_take(into, length) {
    view(into, length).set(offered);
    offered = new Uint8Array();
  },

  /** @type {(into: number, length: number) => void} */
  random_fill(into, length) {
    for (let done = 0; done < length; done += RANDOM_BYTES) {
      crypto.getRandomValues(view(into + done, Math.min(RANDOM_BYTES, length - done)));
    }
  },
};
