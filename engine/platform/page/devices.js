// Keys, gamepads and vibration.

import { offer } from "./memory.js";

/** The standard gamepad has this many. */
const BUTTONS = 17;
/** Its buttons that can be half pressed. */
const TRIGGERS = [6, 7];
/** Keys that would scroll the site around an embedded page, beyond those that gl.js stops. */
const SCROLLING_KEYS = ["PageUp", "PageDown", "Home", "End"];

canvas.addEventListener("contextmenu", (event) => event.preventDefault());
// Firefox would open its quick search on a slash or a quote.
canvas.addEventListener("keypress", (event) => event.preventDefault());
canvas.addEventListener("keydown", (event) => {
  if (SCROLLING_KEYS.includes(event.code)) {
    event.preventDefault();
  }
});

/** @param {Gamepad} pad */
function describe(pad) {
  const bits = pad.buttons.slice(0, BUTTONS).map((button, at) => (button.pressed ? 1 << at : 0));
  const axes = [0, 1, 2, 3].map((axis) => pad.axes[axis] ?? 0);
  const triggers = TRIGGERS.map((button) => pad.buttons[button]?.value ?? 0);
  return [bits.reduce((all, bit) => all | bit, 0), ...axes, ...triggers];
}

function listGamepads() {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    // Some browsers have none over plain http, and a site that embeds the page may forbid them.
    return [];
  }
}

export const imports = {
  devices_gamepads: () =>
    offer(new Uint8Array(Float32Array.from(listGamepads().flatMap(describe)).buffer)),

  devices_have_focus: () => document.hasFocus(),

  devices_prefer_touch: () => matchMedia("(pointer: coarse)").matches,

  /** @param {number} milliseconds */
  devices_vibrate(milliseconds) {
    // A browser complains of a vibration before the first tap, and an iPhone has none.
    if (navigator.userActivation?.hasBeenActive) {
      navigator.vibrate?.(milliseconds);
    }
  },
};
