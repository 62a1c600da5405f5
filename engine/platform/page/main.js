// Loads the game and starts it. gl.js, which comes with miniquad, draws and runs the frames.

import { imports as devices } from "./devices.js";
import { imports as lines } from "./lines.js";
import { imports as memory } from "./memory.js";
import { addProgress, showFailure, showGame } from "./notice.js";
import { fetchOrFail, imports as page, isController, isVerifying, readAddress } from "./page.js";
import { imports as screen } from "./screen.js";
import { imports as sound } from "./sound.js";
import { imports as storage } from "./storage.js";
import { imports as text } from "./text.js";
import { noteFrame, imports as timer } from "./timer.js";

/** A hidden tab gets no frames. These let the room hear that its keys have been let go, or pause it. */
const LAST_FRAMES_MS = [0, 40, 80, 120];

/** Compiles the game as it comes. Not every host gives it the type that this needs. */
async function download() {
  const response = await fetchOrFail("game.wasm");
  const counter = new TransformStream({
    transform(chunk, output) {
      addProgress(chunk.length);
      output.enqueue(chunk);
    },
  });
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(response.body?.pipeThrough(counter), { headers }));
}

/**
 * Safari copies, picks a file and raises the keyboard only inside the gesture's own handler. So the game
 * gets a frame there, once gl.js has passed the gesture on.
 */
function actInsideGestures() {
  addEventListener("touchend", wasm_exports.frame);
  canvas.addEventListener("mousedown", wasm_exports.frame);
  canvas.addEventListener("keydown", (event) => event.key === "Enter" && wasm_exports.frame());
  // A controller's press should not wait for the next frame either.
  if (isController) {
    addEventListener("touchstart", wasm_exports.frame);
  }
}

async function start() {
  const [module] = await Promise.all([download(), readAddress()]);
  if (!document.createElement("canvas").getContext("webgl")) {
    throw new Error("this browser has WebGL turned off, or lacks it");
  }
  const ledgehop = { ...devices, ...lines, ...memory, ...page, ...screen, ...sound, ...storage, ...text, ...timer };
  // gl.js would warn of each import that it does not find among its own.
  Object.assign(importObject.env, ledgehop);
  add_missing_functions_stabs(module);
  const { exports } = await WebAssembly.instantiate(module, { ...importObject, ledgehop });
  const game = /** @type {typeof wasm_exports} */ (/** @type {unknown} */ (exports));
  wasm_exports = {
    ...game,
    frame() {
      game.frame();
      noteFrame();
    },
  };
  wasm_memory = wasm_exports.memory;
  canvas.focus();
  if (wasm_exports.main() !== 0) {
    return;
  }
  if (isVerifying) {
    showFailure("The replay is verified. Its checksum is in the browser's console.");
    return;
  }
  requestAnimationFrame(showGame);
  actInsideGestures();
  // Plain http has no workers of this kind, and a browser may refuse one.
  navigator.serviceWorker?.register("offline-worker.js").catch(() => {});
  document.addEventListener("visibilitychange", () => {
    for (const delay of document.hidden ? LAST_FRAMES_MS : []) {
      setTimeout(wasm_exports.frame, delay);
    }
  });
}

addEventListener("error", ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError) {
    showFailure("The game has crashed. Reload the page to play on.");
  }
});
// Textures cannot be made again, and a reload takes the seat back.
canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
canvas.addEventListener("webglcontextrestored", () => location.reload());

start().catch((error) => showFailure(`The game cannot start: ${error.message}.`));
