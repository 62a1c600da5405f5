// Text that goes in and out: a touch screen's keyboard, input methods, copying and sharing.

import { offer, readText } from "./memory.js";

/** The first character of what the game is given says what has happened. */
const REPLACED = "=";
const ENTERED = "!";

const form = /** @type {HTMLFormElement} */ (document.getElementById("keyboard"));
/** The box that is seen, on a touch screen or when copying has failed. */
const box = /** @type {HTMLInputElement} */ (document.getElementById("typed"));
/** A canvas takes no composed text, so this unseen field has the focus while the game takes text. */
const composer = /** @type {HTMLInputElement} */ (document.getElementById("composer"));
/** @type {string[]} */
const typing = [];
let isComposerWanted = false;

function restoreFocus() {
  if (form.hidden) {
    (isComposerWanted ? composer : canvas).focus({ preventScroll: true });
  }
}

function closeBox() {
  form.hidden = true;
  restoreFocus();
}

/**
 * @param {string} text
 * @param {{ type: string, maxLength: number, readOnly: boolean }} kind
 */
function openBox(text, kind) {
  Object.assign(box, kind, { value: text });
  form.hidden = false;
  box.focus();
}

box.addEventListener("input", () => typing.push(REPLACED + box.value));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!box.readOnly) {
    typing.push(ENTERED);
  }
  closeBox();
});

/** The text joins the queue of keys, so that an Enter in the same frame comes after it. */
function takeComposed() {
  for (const character of composer.value) {
    wasm_exports.key_press(/** @type {number} */ (character.codePointAt(0)));
  }
  composer.value = "";
}

composer.addEventListener("compositionend", takeComposed);
composer.addEventListener("input", (event) => {
  if (!(/** @type {InputEvent} */ (event).isComposing)) {
    takeComposed();
  }
});
// Keys that type nothing still work the game, unless the input method is using them.
composer.addEventListener("keydown", (event) => {
  if (event.key.length > 1 && !event.isComposing && event.key !== "Process") {
    canvas.onkeydown?.(event);
  }
});
composer.addEventListener("keyup", (event) => canvas.onkeyup?.(event));
canvas.addEventListener("focus", () => isComposerWanted && restoreFocus());

// gl.js takes every copy and paste on the page for the game.
for (const field of [box, composer]) {
  field.addEventListener("copy", (event) => event.stopPropagation());
  field.addEventListener("paste", (event) => event.stopPropagation());
}

export const imports = {
  /** @type {(text: number, length: number, most: number, isSecret: number) => void} */
  keyboard_open(text, length, most, isSecret) {
    typing.length = 0;
    const type = isSecret ? "password" : "text";
    openBox(readText(text, length), { type, maxLength: most, readOnly: false });
  },

  keyboard_close: closeBox,

  /** @param {number} isWanted */
  keyboard_compose(isWanted) {
    isComposerWanted = Boolean(isWanted);
    // A framed page must not take the focus from the site around it.
    if (document.hasFocus()) {
      restoreFocus();
    }
  },

  keyboard_poll: () => offer(typing.shift()),

  /**
   * Plain http has no `navigator.clipboard`, and this way says at once whether it has worked. If it has
   * not, the box stays, for the player to copy from.
   * @type {(text: number, length: number) => boolean}
   */
  text_copy(text, length) {
    openBox(readText(text, length), { type: "text", maxLength: length, readOnly: true });
    box.select();
    const hasCopied = document.execCommand("copy");
    if (hasCopied) {
      closeBox();
    }
    return hasCopied;
  },

  text_can_share: () => "share" in navigator,

  /** @type {(link: number, length: number) => void} */
  text_share(link, length) {
    // It fails when the player closes the sheet, which needs no answer.
    navigator.share({ url: readText(link, length) }).catch(() => {});
  },
};
