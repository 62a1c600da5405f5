"""The two sound effects."""

import math
import random
import struct
import wave
from pathlib import Path

RATE = 22_050
PEAK = 0.5


def shot() -> list[float]:
    """A zap: a falling sine, with a little frequency modulation at its start."""
    samples, phase = [], 0.0
    for index in range(int(0.16 * RATE)):
        time = index / RATE
        phase += math.tau * (220 + 1400 * math.exp(-26 * time)) / RATE
        edge = 1.1 * math.exp(-20 * time) * math.sin(phase / 2)
        samples.append(math.sin(phase + edge) * math.exp(-16 * time))
    return samples


def hit() -> list[float]:
    """A crunch: stepped noise, filtered to take off the hiss, over a low thump."""
    rng = random.Random(1)
    samples = []
    phase = held = soft = softer = 0.0
    for index in range(int(0.22 * RATE)):
        time = index / RATE
        if index % (6 + int(90 * time)) == 0:
            held = 2 * rng.random() - 1
        soft += 0.45 * (held - soft)
        softer += 0.45 * (soft - softer)
        phase += math.tau * (60 + 130 * math.exp(-30 * time)) / RATE
        samples.append((softer + 0.5 * math.sin(phase)) * math.exp(-15 * time))
    return samples


def save(path: Path, samples: list[float]) -> None:
    """Write mono 16-bit PCM, faded at both ends so that it does not click."""
    last = len(samples) - 1
    faded = [s * min(1, i / 44, (last - i) / 660) for i, s in enumerate(samples)]
    gain = PEAK * 32767 / max(map(abs, faded))
    with wave.open(str(path), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(struct.pack(f"={len(faded)}h", *(round(s * gain) for s in faded)))
