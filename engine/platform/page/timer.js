// Keeps a room and its relay going between frames, and in a hidden tab, which gets no frames at all.

/** How long the game may go without a frame before it is given one, while hidden and while shown. */
const HIDDEN_FRAME_MS = 100;
const SHOWN_FRAME_MS = 500;

/** @type {Worker | undefined} */
let worker;
let holders = 0;
let framedAt = 0;
let isRunQueued = false;

/** Runs the game's tasks once the present event is over, since the game itself may be running now. */
export function runTasksSoon() {
  if (!isRunQueued) {
    isRunQueued = true;
    queueMicrotask(() => {
      isRunQueued = false;
      wasm_exports.run_page_tasks();
    });
  }
}

export function noteFrame() {
  framedAt = performance.now();
}

/** The worker waits to be asked again, so its messages never pile up behind a slow frame. */
function tick() {
  wasm_exports.run_page_tasks();
  if (performance.now() - framedAt > (document.hidden ? HIDDEN_FRAME_MS : SHOWN_FRAME_MS)) {
    wasm_exports.frame();
  }
  worker?.postMessage(null);
}

export const imports = {
  /** @type {(change: number) => void} */
  timer_hold(change) {
    holders += change;
    if (holders === 0) {
      worker?.terminate();
      worker = undefined;
    } else if (!worker) {
      worker = new Worker("timer-worker.js");
      worker.onmessage = tick;
      worker.postMessage(null);
    }
  },
};
