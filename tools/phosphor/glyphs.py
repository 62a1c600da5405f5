"""The font's letters as pen strokes, and the outlines that the pen leaves."""

from itertools import pairwise, product

Point = tuple[int, int]

# Each line is a character and its strokes, separated by commas. A point is two digits, the column
# and the row of a pixel at 12 px. Row 2 stands on the baseline; small letters reach row 6 and
# capitals row 8. Strokes run level, upright or at 45 degrees.
STROKES = r"""
! 08 04, 02
" 08 06, 28 26
# 13 17, 33 37, 04 44, 06 46
$ 47 17 06 15 35 44 33 03, 28 22
% 08 18 17 07 08, 02 68, 52 62 63 53 52
& 52 16 17 28 37 36 25 15 04 03 12 32 54
' 08 06
( 28 18 07 03 12 22
) 08 18 27 23 12 02
* 27 23, 07 43, 47 03
+ 05 45, 23 27
, 13 12 01
- 05 35
. 02
/ 02 68
0 12 03 07 18 38 47 43 32 12, 25
1 06 28 22, 02 42
2 07 18 38 47 46 35 15 04 02 42
3 08 38 47 46 35 44 43 32 02, 15 35
4 28 06 04 44, 47 42
5 48 08 06 36 45 43 32 02
6 38 28 06 03 12 32 43 44 35 05
7 08 48 46 24 22
8 15 06 07 18 38 47 46 35 15 04 03 12 32 43 44 35
9 12 22 44 47 38 18 07 06 15 45
: 06, 02
; 16, 13 12 01
< 38 05 32
= 06 46, 04 44
> 08 35 02
? 07 18 38 47 46 24, 22
@ 41 11 02 07 18 48 57 53 33 24 25 36 56
A 02 06 28 46 42, 04 44
B 02 08 38 47 46 35 44 43 32 02, 05 35
C 48 18 07 03 12 42
D 02 08 28 46 43 32 02
E 48 08 02 42, 05 35
F 48 08 02, 05 35
G 48 18 07 03 12 42 45 25
H 02 08, 42 48, 05 45
I 08 28, 18 12, 02 22
J 28 48 43 32 12 03
K 02 08, 05 25, 48 47 25 43 42
L 08 02 42
M 02 08, 07 25 47, 48 42
N 02 08, 07 43, 48 42
O 12 03 07 18 38 47 43 32 12
P 02 08 38 47 46 35 05
Q 12 03 07 18 38 47 43 32 12, 23 41
R 02 08 38 47 46 35 05, 25 43 42
S 48 18 07 06 15 35 44 43 32 02
T 08 48, 28 22
U 08 03 12 32 43 48
V 08 04 22 44 48
W 08 02, 03 25 43, 42 48
X 08 07 43 42, 48 47 03 02
Y 08 07 25 47 48, 25 22
Z 08 48 47 03 02 42
[ 28 08 02 22
\ 08 62
] 08 28 22 02
^ 06 28 46
_ 01 41
` 08 17
a 16 36 45 42 12 03 14 44
b 08 02 32 43 45 36 06
c 46 16 05 03 12 42
d 48 42 12 03 05 16 46
e 32 12 03 05 16 36 45 44 04
f 12 17 28 38, 06 36
g 42 12 03 05 16 46 41 30 10
h 08 02, 06 36 45 42
i 06 02, 08
j 26 21 10 00, 28
k 08 02, 04 14, 36 14 32
l 08 03 12
m 02 06 56 65 62, 36 32
n 02 06 36 45 42
o 12 03 05 16 36 45 43 32 12
p 00 06 36 45 43 32 02
q 40 46 16 05 03 12 42
r 02 06, 04 26 36
s 46 16 05 14 34 43 32 02
t 18 13 22 32, 06 36
u 06 03 12 42 46
v 06 04 22 44 46
w 06 03 12 22 33 42 52 63 66, 33 35
x 06 42, 02 46
y 06 03 12 42, 46 41 30 10
z 06 46 02 42
{ 38 28 17 16 05 14 13 22 32
| 08 01
} 08 18 27 26 35 24 23 12 02
~ 05 16 34 45
"""
PIXEL = 100
SPACE = 400
# Outlines are traced on a finer grid, whose squares are each cut into four triangles.
FINE = 8
AXES = ((1, 0), (0, 1), (1, 1), (1, -1))


def _dabs(strokes: str) -> list[tuple[Point, Point, bool]]:
    """Each segment and corner as its two ends and whether the pen is square, not octagonal."""
    paths = [[(int(p[0]), int(p[1])) for p in path.split()] for path in strokes.split(",")]
    segments = [pair for path in paths for pair in pairwise(path)]
    slanted = set()
    for a, b in segments:
        dx, dy = abs(a[0] - b[0]), abs(a[1] - b[1])
        if dx and dy:
            if dx != dy:
                raise ValueError(f"a stroke is not at 45 degrees: {strokes}")
            slanted |= {a, b}
    corners = [(p, p, p not in slanted) for path in paths for p in path]
    return [(a, b, False) for a, b in segments] + corners


def _edges(strokes: str) -> set[tuple[Point, Point]]:
    """The clockwise boundary of the inked triangles. Shared edges cancel, so nothing overlaps."""
    triangles = set()
    for a, b, square in _dabs(strokes):
        bounds = []
        for u, v in AXES:
            ends = [(u * (x + 0.5) + v * (y + 0.5)) * FINE for x, y in (a, b)]
            reach = FINE * ((1 if square else 0.75) if u and v else 0.5)
            bounds.append((u, v, min(ends) - reach, max(ends) + reach))
        spans = (range(int(low), int(high), 2) for _, _, low, high in bounds[:2])
        for x, y in product(*spans):
            for p, q in pairwise([(x, y), (x, y + 2), (x + 2, y + 2), (x + 2, y), (x, y)]):
                cx, cy = (p[0] + q[0] + x + 1) / 3, (p[1] + q[1] + y + 1) / 3
                if all(low < u * cx + v * cy < high for u, v, low, high in bounds):
                    triangles.add((p, q, (x + 1, y + 1)))
    edges = {edge for p, q, r in triangles for edge in ((p, q), (q, r), (r, p))}
    return {(p, q) for p, q in edges if (q, p) not in edges}


def _contours(strokes: str) -> list[list[Point]]:
    """Closed outlines in font units, with a point only where they turn."""
    onward: dict[Point, list[Point]] = {}
    for p, q in sorted(_edges(strokes)):
        onward.setdefault(p, []).append(q)
    contours = []
    for start in onward:
        while onward[start]:
            loop = [start]
            while (following := onward[loop[-1]].pop()) != start:
                loop.append(following)
            turns = [
                (x * PIXEL // FINE, y * PIXEL // FINE - 2 * PIXEL)
                for (px, py), (x, y), (nx, ny) in zip(
                    loop[-1:] + loop[:-1], loop, loop[1:] + loop[:1], strict=True
                )
                if (x - px) * (ny - y) != (y - py) * (nx - x)
            ]
            contours.append(turns)
    return contours


def outlines() -> list[list[list[Point]]]:
    """The box for a missing character, then the characters from 32 to 126."""
    strokes = {line[0]: line[2:] for line in STROKES.strip().splitlines()}
    visible = [_contours(strokes[chr(code)]) for code in range(33, 127)]
    return [_contours("02 08 48 42 02"), [], *visible]
