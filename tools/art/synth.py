"""A small band-limited chiptune synthesiser."""

import struct
import wave
from collections.abc import Sequence
from itertools import accumulate
from math import exp, sin, sqrt, tau
from pathlib import Path
from random import Random

RATE = 22_050
Samples = list[float]

# Timbres are the strengths of their harmonics; stopping early is what keeps them soft.
SINE = (1.0,)
TRIANGLE = (1.0, 0.12, -0.16, 0.0, 0.05)
SQUARE = (1.0, 0.0, 0.3, 0.0, 0.14, 0.0, 0.06)
PULSE = (0.85, 0.52, 0.22, 0.0, -0.1, -0.08, -0.03)
BELL = (1.0, 0.25, 0.0, 0.14)


def pitch(name: str) -> float:
    """The frequency of a note such as `A4`, `F#5` or `Bb3`."""
    step = "C.D.EF.G.A.B".index(name[0]) + name.count("#") - name.count("b")
    return 440 * 2 ** (int(name[-1]) - 4 + (step - 9) / 12)


def _envelope(index: int, count: int, decay: float) -> float:
    attack = min(1.0, index / (0.003 * RATE))
    release = min(1.0, (count - 1 - index) / min(0.03 * RATE, count / 3))
    return attack * release * exp(-decay * index / count)


def tone(
    start: float,
    seconds: float,
    timbre: Sequence[float] = SQUARE,
    end: float | None = None,
    decay: float = 2.0,
    vibrato: float = 0.0,
    vibrato_hz: float = 6.0,
) -> Samples:
    """A note that glides from `start` to `end` Hz and fades by `decay` nepers."""
    count, phase, out = round(seconds * RATE), 0.0, []
    end = end or start
    partials = [(n, a) for n, a in enumerate(timbre, 1) if a and n * max(start, end) < 9000]
    for i in range(count):
        wobble = 1 + vibrato * min(1.0, 2 * i / count) * sin(tau * vibrato_hz * i / RATE)
        phase += tau * start * (end / start) ** (i / count) * wobble / RATE
        out.append(sum(a * sin(n * phase) for n, a in partials) * _envelope(i, count, decay))
    return out


def hiss(seconds: float, start: float, end: float, decay: float = 4.0) -> Samples:
    """Noise through a low-pass filter that sweeps from `start` to `end` Hz."""
    count, random, out = round(seconds * RATE), Random(1), []
    first = second = 0.0
    for i in range(count):
        blend = 1 - exp(-tau * start * (end / start) ** (i / count) / RATE)
        first += blend * (random.random() * 2 - 1 - first)
        second += blend * (first - second)
        out.append(second / sqrt(blend) * _envelope(i, count, decay))
    return out


def add(track: Samples, sound: Samples, seconds: float, gain: float) -> None:
    """Mix a sound into a track; whatever passes the end wraps to the start."""
    for i, sample in enumerate(sound, round(seconds * RATE)):
        track[i % len(track)] += sample * gain


def layer(*parts: tuple[float, float, Samples]) -> Samples:
    """Mix (start in seconds, gain, sound) parts."""
    track = [0.0] * max(round(start * RATE) + len(sound) for start, _, sound in parts)
    for start, gain, sound in parts:
        add(track, sound, start, gain)
    return track


def loudness(samples: Samples) -> float:
    """The RMS of the loudest 100 ms."""
    window = RATE // 10
    energy = [0.0, *accumulate(s * s for s in samples + [0.0] * window)]
    return sqrt(max(b - a for a, b in zip(energy, energy[window:], strict=False)) / window)


def save(path: Path, samples: Samples, level: float) -> None:
    """Write a mono 16-bit WAV at `level` loudness, or less if a peak would pass -2 dB."""
    gain = min(level / loudness(samples), 0.79 / max(map(abs, samples))) * 32767
    with wave.open(str(path), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(struct.pack(f"<{len(samples)}h", *(round(s * gain) for s in samples)))
