"""Packs the outlines from `glyphs` into a TrueType file."""

from itertools import accumulate, pairwise
from struct import pack, unpack

import glyphs
from glyphs import PIXEL, Point

EM, ASCENT, DESCENT = 1200, 900, 300
FIRST, LAST = 32, 126
# 2025-01-01 in seconds since 1904. A fixed date keeps the file the same on every run.
DATE = 3_818_534_400
NAMES = ("Phosphor", "Regular", "Phosphor Regular", "Phosphor", "Version 1.0", "Phosphor-Regular")


def _box(points: list[Point]) -> tuple[int, int, int, int]:
    xs, ys = zip(*(points or [(0, 0)]), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _padded(data: bytes) -> bytes:
    return data + bytes(-len(data) % 4)


def _checksum(data: bytes) -> int:
    words: tuple[int, ...] = unpack(f">{(len(data) + 3) // 4}I", _padded(data))
    return sum(words) % 2**32


def _glyph(contours: list[list[Point]]) -> bytes:
    """One entry of `glyf`. Every point is on the curve, and there are no hints."""
    if not contours:
        return b""
    points = [point for contour in contours for point in contour]
    flags, steps = bytearray(), [b"", b""]
    for before, point in pairwise([(0, 0), *points]):
        flag = 1
        for axis in (0, 1):
            step = point[axis] - before[axis]
            if step == 0:
                flag |= 16 << axis
            elif abs(step) < 256:
                flag |= (18 if step > 0 else 2) << axis
                steps[axis] += bytes([abs(step)])
            else:
                steps[axis] += pack(">h", step)
        flags.append(flag)
    ends = b"".join(pack(">H", end - 1) for end in accumulate(map(len, contours)))
    header = pack(">5h", len(contours), *_box(points)) + ends + pack(">H", 0)
    return _padded(header + flags + b"".join(steps))


def _cmap() -> bytes:
    """Format 4, with one range and the required closing range."""
    ranges = pack(">9H", LAST, 0xFFFF, 0, FIRST, 0xFFFF, (1 - FIRST) % 2**16, 1, 0, 0)
    return pack(">4HI", 0, 1, 3, 1, 12) + pack(">7H", 4, 32, 0, 4, 4, 1, 0) + ranges


def _name() -> bytes:
    records = text = b""
    for number, name in enumerate(NAMES, 1):
        records += pack(">6H", 3, 1, 0x409, number, 2 * len(name), len(text))
        text += name.encode("utf-16-be")
    return pack(">3H", 0, len(NAMES), 6 + len(records)) + records + text


def _os2(average: int) -> bytes:
    style = pack(">HhHHH", 4, average, 400, 5, 0)
    scripts = pack(">11h", 800, 800, 0, 200, 800, 800, 0, 400, PIXEL, 4 * PIXEL, 0)
    coverage = pack(">10x4I4s3H", 1, 0, 0, 0, b"NONE", 0xC0, FIRST, LAST)
    lines = pack(">3h2H2I", ASCENT, -DESCENT, 0, ASCENT, DESCENT, 1, 0)
    return style + scripts + coverage + lines + pack(">5H", 5 * PIXEL, 7 * PIXEL, 0, FIRST, 1)


def _tables() -> dict[bytes, bytes]:
    outlines = glyphs.outlines()
    count = len(outlines)
    points = [[point for contour in outline for point in contour] for outline in outlines]
    boxes = [_box(own) for own in points]
    advances = [right + PIXEL if right else glyphs.SPACE for _, _, right, _ in boxes]
    box = _box([point for own in points for point in own])
    data = [_glyph(outline) for outline in outlines]
    most = max(map(len, points)), max(map(len, outlines))
    return {
        b"OS/2": _os2(round(sum(advances) / count)),
        b"cmap": _cmap(),
        b"glyf": b"".join(data),
        b"head": pack(">4I2H2q", 0x10000, 0x10000, 0, 0x5F0F3CF5, 3, EM, DATE, DATE)
        + pack(">9h", *box, 0, 12, 2, 0, 0),
        b"hhea": pack(">I4h", 0x10000, ASCENT, -DESCENT, 0, max(advances))
        + pack(">4h14xH", box[0], PIXEL, box[2], 1, count),
        b"hmtx": b"".join(pack(">Hh", a, b[0]) for a, b in zip(advances, boxes, strict=True)),
        b"loca": b"".join(pack(">H", at // 2) for at in accumulate(map(len, data), initial=0)),
        b"maxp": pack(">I3H4xH16x", 0x10000, count, *most, 1),
        b"name": _name(),
        b"post": pack(">2I2h20x", 0x30000, 0, -PIXEL, PIXEL),
    }


def font() -> bytes:
    """The whole file."""
    tables = _tables()
    count = len(tables)
    power = count.bit_length() - 1
    directory = pack(">I4H", 0x10000, count, 16 << power, power, 16 * count - (16 << power))
    body, offsets = b"", {}
    for tag, table in tables.items():
        offsets[tag] = 12 + 16 * count + len(body)
        directory += pack(">4s3I", tag, _checksum(table), offsets[tag], len(table))
        body += _padded(table)
    data, at = directory + body, offsets[b"head"] + 8
    return data[:at] + pack(">I", (0xB1B0AFBA - _checksum(data)) % 2**32) + data[at + 4 :]
