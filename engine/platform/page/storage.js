// Text that outlives the page. A browser may refuse its storage, by throwing on any use.

import { offer, readText } from "./memory.js";

/** A note is for the address that the game last showed, and not for another that is typed over it. */
let noteName = "";
let note = "";

export function nameNoteAfterAddress() {
  noteName = `ledgehop note ${location.href}`;
}

/**
 * @template T
 * @param {() => T} use
 */
function unlessRefused(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

// A duplicated tab gets a copy of the session's storage, and would fight this one for its seat. So
// the note is stored only while the page is out of sight, as it is before every reload.
document.addEventListener("visibilitychange", () => {
  if (document.hidden) {
    unlessRefused(() => sessionStorage.setItem(noteName, note));
  } else {
    unlessRefused(() => sessionStorage.removeItem(noteName));
  }
});

nameNoteAfterAddress();
note = unlessRefused(() => sessionStorage.getItem(noteName)) ?? "";
unlessRefused(() => sessionStorage.removeItem(noteName));

export const imports = {
  /** @type {(name: number, nameLength: number) => number} */
  storage_read(name, nameLength) {
    return offer(unlessRefused(() => localStorage.getItem(readText(name, nameLength))));
  },

  /** @type {(name: number, nameLength: number, text: number, length: number) => number} */
  storage_write(name, nameLength, text, length) {
    try {
      localStorage.setItem(readText(name, nameLength), readText(text, length));
      return offer(null);
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      return offer(isFull ? "this browser's storage is full" : "this browser's storage is turned off");
    }
  },

  /** @type {(name: number, nameLength: number) => void} */
  storage_remove(name, nameLength) {
    unlessRefused(() => localStorage.removeItem(readText(name, nameLength)));
  },

  storage_names: () => offer(unlessRefused(() => Object.keys(localStorage).join("\n"))),

  storage_take_note: () => offer(note || null),

  /** @type {(text: number, length: number) => void} */
  storage_keep_note(text, length) {
    note = readText(text, length);
  },
};
