"""The title: "Ledge" as grassy ground, and "hop" leaping off it in the players' colours."""

from PIL import ImageDraw

from canvas import Img, blank, get, grid, noise, outline, paint, stamp
from characters import POSES, frame
from creatures import CHICK
from palette import CLEAR, PALETTE, Color

Box = tuple[int, int, int, int]

# Each letter is rounded boxes (box, radius) with more boxes cut out, on a 26x48 field.
_BOWL = ((0, 12, 25, 36), 10)
_COUNTER = ((9, 20, 16, 28), 3)
_LETTERS: dict[str, tuple[list[tuple[Box, int]], list[tuple[Box, int]]]] = {
    "L": ([((0, 2, 9, 36), 3), ((0, 28, 23, 36), 3)], []),
    "e": ([_BOWL, ((10, 30, 23, 36), 3)], [((9, 18, 16, 21), 1), ((9, 27, 30, 29), 1)]),
    "d": ([_BOWL, ((17, 2, 25, 36), 3)], [_COUNTER]),
    "g": (
        [((0, 12, 25, 34), 10), ((17, 12, 25, 40), 3), ((2, 28, 25, 45), 8)],
        [((9, 20, 16, 26), 3), ((-4, 35, 16, 37), 1), ((-4, 31, 3, 37), 1)],
    ),
    "h": ([_BOWL, ((0, 2, 8, 36), 3), ((17, 22, 25, 36), 3)], [((9, 20, 16, 44), 3)]),
    "o": ([_BOWL], [_COUNTER]),
    "p": ([_BOWL, ((0, 12, 8, 45), 3)], [_COUNTER]),
}


def _letter(letter: str, tones: str, grassy: bool) -> Img:
    mask = blank(26, 48)
    draw = ImageDraw.Draw(mask)
    for boxes, fill in zip(_LETTERS[letter], (PALETTE["w"], CLEAR), strict=True):
        for box, radius in boxes:
            draw.rounded_rectangle(box, radius, fill)

    def solid(x: int, y: int) -> bool:
        return get(mask, x, y)[3] > 0

    tops = [next((y for y in range(48) if solid(x, y)), 48) for x in range(26)]

    def shader(x: int, y: int) -> Color:
        if not solid(x, y):
            return PALETTE[tones[0]] if any(solid(x, y - d) for d in (1, 2)) and y > 30 else CLEAR
        depth, fringe = y - tops[x], int("344323"[x % 6])
        if grassy and depth <= fringe + 1 and (tops[x] < 17 or letter == "L"):
            return PALETTE["h" if depth == 0 else "g" if depth < fringe else "GT"[depth - fringe]]
        if not solid(x, y - 1) or not solid(x - 1, y):
            return PALETTE[tones[3]]
        if not solid(x + 1, y) or not solid(x, y + 1):
            return PALETTE[tones[1]]
        if grassy:
            low = y + (x + y) % 2 > 27
            return PALETTE["y" if low != (noise(x // 2, y // 2 + ord(letter)) > 0.96) else "Y"]
        return PALETTE[tones[3 if not solid(x - 1, y - 2) or not solid(x - 2, y - 1) else 2]]

    return paint(26, 48, shader)


def image() -> Img:
    """The 240x64 logo."""
    word = blank(240, 64)
    x = 14
    for letter in "Ledge":
        stamp(word, _letter(letter, "toyw", grassy=True), x, 12)
        x += 26 if letter == "L" else 28
    for letter, tones, y in zip("hop", ("mRrp", "NBba", "XVvx"), (9, 3, 9), strict=True):
        stamp(word, _letter(letter, tones, grassy=False), x + 2, y)
        x += 28
    word = outline(outline(word))
    stamp(word, frame(CHICK, POSES[19]), 97, 0)
    stamp(word, grid("..w..w..w.. . .w...w...w. .w...w...w. w....w....w"), 190, 47)
    return word
