// A browser slows a hidden tab's own timers to one a second or less, and leaves a worker's alone.

const TICK_MS = 4;

addEventListener("message", () => setTimeout(() => postMessage(null), TICK_MS));
