// The screen and the system's preferences: staying awake, full screen, motion and language.

import { offer } from "./memory.js";

/** @type {WakeLockSentinel | undefined} */
let lock;

/** A phone that falls asleep drops out of the room. A lock ends whenever the page is hidden. */
async function stayAwake() {
  if (!document.hidden && (lock?.released ?? true) && matchMedia("(pointer: coarse)").matches) {
    // Plain http has no lock, and a browser refuses one to save a low battery.
    lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
  }
}

document.addEventListener("visibilitychange", stayAwake);
// Safari gives one only after a tap.
addEventListener("touchend", stayAwake);
void stayAwake();

export const imports = {
  screen_can_fill: () => Boolean(document.fullscreenEnabled),

  screen_toggle_full() {
    const root = document.documentElement;
    (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen()).catch(console.warn);
  },

  screen_prefers_less_motion: () => matchMedia("(prefers-reduced-motion: reduce)").matches,

  screen_languages: () => offer(navigator.languages.join(" ")),
};
