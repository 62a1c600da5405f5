// What stands in for the game while it loads, and after it has stopped.

const notice = /** @type {HTMLElement} */ (document.getElementById("notice"));
const words = /** @type {HTMLElement} */ (document.getElementById("words"));
const progress = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));

/** @param {number} bytes */
export function addProgress(bytes) {
  progress.value += bytes;
}

export function showGame() {
  notice.hidden = !progress.hidden;
}

/**
 * Only the first reason is shown, since later ones follow from it.
 * @param {string} why
 */
export function showFailure(why) {
  if (!progress.hidden) {
    words.textContent = why;
  }
  progress.hidden = true;
  notice.hidden = false;
}
