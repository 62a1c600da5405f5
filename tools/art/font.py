"""Composes accented letters from `glyphs` and writes the engine's `font.txt` format."""

import unicodedata
from dataclasses import dataclass

import glyphs

ROWS = 12
Pixels = frozenset[tuple[int, int]]


@dataclass(frozen=True)
class Glyph:
    """The width excludes the gap between glyphs."""

    width: int
    pixels: Pixels

    def with_mark(self, mark: "Glyph", x: int, y: int) -> "Glyph":
        """This glyph with another drawn at (x, y), widened to hold both."""
        shift = max(0, -x)
        pixels = {(px + shift, py) for px, py in self.pixels}
        pixels |= {(px + x + shift, py + y) for px, py in mark.pixels}
        return Glyph(max(self.width, x + mark.width) + shift, frozenset(pixels))


def _parse(rows: list[str], top: int = 0) -> Glyph:
    if len(set(map(len, rows))) != 1:
        raise ValueError(f"rows differ in width: {rows}")
    pixels = {(x, top + y) for y, row in enumerate(rows) for x, c in enumerate(row) if c == "#"}
    return Glyph(len(rows[0]), frozenset(pixels))


def _compose(char: str, font: dict[str, Glyph]) -> Glyph:
    decomposed = unicodedata.normalize("NFD", char)
    letter, marks = decomposed[0], decomposed[1:]
    base = font[letter]
    if marks in glyphs.BELOW:
        if marks == "\u0327" and letter in "GKLNRklnr":
            marks = "\u0326"  # Latvian writes its cedillas as commas.
        x = base.width - 2 if marks == "\u0328" else (base.width - 2) // 2
        return base.with_mark(_parse(glyphs.BELOW[marks].split()), x, 10)
    if marks == "\u0301" and char.isupper() and "GREEK" in unicodedata.name(char):
        return base.with_mark(_parse(["#", "#"]), -2, 3)
    base = font[{"i": "ı", "і": "ı", "j": "ȷ"}.get(letter, letter)]
    shapes = glyphs.ABOVE[marks]
    rows = shapes[-1 if base.width % 2 == 0 and base.width > 2 else 0].split()
    mark = _parse(rows)
    top = min(y for _, y in base.pixels)
    x = (base.width - mark.width + (marks in ("\u0301", "\u030b"))) // 2
    return base.with_mark(mark, x, max(0, top - 1 - len(rows)))


def build() -> dict[str, Glyph]:
    """Every glyph by its character."""
    font = dict.fromkeys(" \xa0", Glyph(3, frozenset()))
    for table in (glyphs.LATIN, glyphs.SYMBOLS, glyphs.GREEK, glyphs.CYRILLIC):
        for line in table.strip().splitlines():
            char, top, *rows = line.split()
            font[char] = _parse(rows, int(top))
    for pair in glyphs.ALIASES.split():
        font[pair[0]] = font[pair[1]]
    for char, left, right in ("ĲIJ", "ĳij", "ŉ’n"):
        font[char] = font[left].with_mark(font[right], font[left].width + 1, 0)
    ranges = ((0x20, 0x7E), (0xA0, 0x17F), (0x218, 0x21B), (0x384, 0x3CE), (0x400, 0x45F))
    for first, last in ranges:
        for char in map(chr, range(first, last + 1)):
            if char not in font and unicodedata.category(char) != "Cn":
                font[char] = _compose(char, font)
    return font


def text() -> str:
    """One line a glyph: code point, width, then each row's bits with the left pixel lowest."""
    lines = []
    for char, glyph in sorted(build().items()):
        if glyph.width > 11 or any(not 0 <= y < ROWS for _, y in glyph.pixels):
            raise ValueError(f"{char} does not fit")
        rows = (sum(1 << x for x, y in glyph.pixels if y == row) for row in range(ROWS))
        lines.append(f"{ord(char):04X} {glyph.width} " + " ".join(f"{bits:X}" for bits in rows))
    return "\n".join(lines) + "\n"
