// Sound. Browsers allow it only after a gesture, so the speaker is made at the first.

import { readBytes } from "./memory.js";

const SAMPLE_RATE = 44100;
const MOST_VOICES = 16;
/** A change in a loop's volume is spread over about this time, where a step would click. */
const SMOOTHING_S = 0.01;

/** @type {(AudioBuffer | undefined)[]} */
const clips = [];
/** @type {{ context: AudioContext, output: AudioNode } | undefined} */
let speaker;
/**
 * The clips that are looping, each with the volume that it was last given.
 * @type {Map<number, { source: AudioBufferSourceNode, gain: GainNode, volume: number }>}
 */
const loops = new Map();
let voices = 0;

function wake() {
  if (!speaker) {
    // An iPhone would otherwise play nothing while its switch is on silent.
    if ("audioSession" in navigator) {
      /** @type {{ type: string }} */ (navigator.audioSession).type = "playback";
    }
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

/**
 * Starts a loop at a volume of 0, if the clip is decoded and the browser allows sound.
 * @param {number} clip
 */
function startLoop(clip) {
  const voice = start(clip, 0, 0, 1);
  if (voice) {
    voice.source.loop = true;
    loops.set(clip, { ...voice, volume: 0 });
  }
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

  /** @type {(samples: number, count: number, sampleRate: number) => number} */
  sound_from_samples(samples, count, sampleRate) {
    const buffer = new AudioBuffer({ length: count, sampleRate });
    const bytes = readBytes(samples, count * Float32Array.BYTES_PER_ELEMENT);
    buffer.copyToChannel(new Float32Array(bytes.buffer), 0);
    return clips.push(buffer) - 1;
  },

  /** @type {(clip: number, volume: number, pan: number, pitch: number) => void} */
  sound_play(clip, volume, pan, pitch) {
    const voice = voices < MOST_VOICES ? start(clip, volume, pan, pitch) : undefined;
    if (voice) {
      voices += 1;
      voice.source.onended = () => {
        voices -= 1;
      };
    }
  },

  /** @type {(clip: number, volume: number) => void} */
  sound_loop(clip, volume) {
    if (volume > 0 && !loops.has(clip)) {
      startLoop(clip);
    }
    const loop = loops.get(clip);
    if (!loop || loop.volume === volume) {
      return;
    }
    const now = loop.source.context.currentTime;
    loop.volume = volume;
    loop.gain.gain.setTargetAtTime(volume, now, SMOOTHING_S);
    if (volume === 0) {
      loop.source.stop(now + 10 * SMOOTHING_S);
      loops.delete(clip);
    }
  },
};
