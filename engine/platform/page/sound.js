// Sound. Browsers allow it only after a gesture, so the speaker is made at the first.

import { readBytes } from "./memory.js";

const SAMPLE_RATE = 44100;
const MOST_VOICES = 16;

/** @type {(AudioBuffer | undefined)[]} */
const clips = [];
/** @type {{ context: AudioContext, output: AudioNode } | undefined} */
let speaker;
/** @type {GainNode | undefined} */
let musicVolume;
let voices = 0;

function wake() {
  if (!speaker) {
    const context = new AudioContext();
    // Many sounds at once are squeezed, where clipping would crackle.
    const output = new DynamicsCompressorNode(context, { threshold: -6, knee: 6 });
    output.connect(context.destination);
    speaker = { context, output };
  }
  speaker.context.resume();
}

for (const gesture of ["keydown", "mousedown", "touchend"]) {
  addEventListener(gesture, wake, { capture: true });
}

document.addEventListener("visibilitychange", () => {
  if (document.hidden) {
    speaker?.context.suspend();
  } else {
    speaker?.context.resume();
  }
});

/**
 * @param {number} clip
 * @param {number} volume
 * @param {number} pan
 * @param {number} playbackRate
 */
function start(clip, volume, pan, playbackRate) {
  const buffer = clips[clip];
  if (!buffer || speaker?.context.state !== "running") {
    return undefined;
  }
  const source = new AudioBufferSourceNode(speaker.context, { buffer, playbackRate });
  const gain = new GainNode(speaker.context, { gain: volume });
  const panner = new StereoPannerNode(speaker.context, { pan });
  source.connect(gain).connect(panner).connect(speaker.output);
  source.start();
  return { source, gain };
}

export const imports = {
  /** @type {(file: number, length: number) => number} */
  sound_load(file, length) {
    const clip = clips.push(undefined) - 1;
    const decoder = new OfflineAudioContext(1, 1, SAMPLE_RATE);
    const keep = (/** @type {AudioBuffer} */ buffer) => {
      clips[clip] = buffer;
    };
    decoder.decodeAudioData(readBytes(file, length).buffer).then(keep, console.warn);
    return clip;
  },

  /** @type {(clip: number, volume: number, pan: number, pitch: number) => void} */
  sound_play(clip, volume, pan, pitch) {
    const voice = voices < MOST_VOICES && volume > 0 ? start(clip, volume, pan, pitch) : undefined;
    if (voice) {
      voices += 1;
      voice.source.onended = () => {
        voices -= 1;
      };
    }
  },

  /** @type {(clip: number, volume: number) => void} */
  sound_loop(clip, volume) {
    if (musicVolume) {
      musicVolume.gain.value = volume;
      return;
    }
    const voice = start(clip, volume, 0, 1);
    if (voice) {
      voice.source.loop = true;
      musicVolume = voice.gain;
    }
  },
};
