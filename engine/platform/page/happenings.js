// What has happened on a connection, kept until the game asks.

/** The last byte of each happening says which it is. */
export const OPENED = 0;
export const CLOSED = 1;
export const MESSAGE = 2;
export const DATAGRAM = 3;
export const FORBIDDEN = 4;
export const DESCRIPTION = 5;
export const CANDIDATE = 6;

/** What may wait for the game, as while the tab is hidden. The other end sends again what matters. */
const MOST_WAITING = 1024;
const MESSAGE_BYTES = 65536;

export class Happenings {
  /** @type {Uint8Array[]} */
  waiting = [];

  /** @param {() => void} [onAdded] */
  constructor(onAdded) {
    this.onAdded = onAdded;
  }

  /**
   * @param {number} kind
   * @param {ArrayBuffer | string} [content]
   */
  add(kind, content = "") {
    const bytes = typeof content === "string" ? new TextEncoder().encode(content) : new Uint8Array(content);
    if (bytes.length > MESSAGE_BYTES) {
      return;
    }
    const happening = new Uint8Array(bytes.length + 1);
    happening.set(bytes);
    happening[bytes.length] = kind;
    this.waiting.push(happening);
    // The newest are kept, since the last may be a goodbye.
    if (this.waiting.length > MOST_WAITING) {
      this.waiting.shift();
    }
    this.onAdded?.();
  }
}
