"""Single-tile decorations. None has an ink outline, so none looks like an obstacle."""

from PIL import Image

from canvas import TILE, Img, blank, flip, get, grid, inked, mirror, paint, stamp, standing, swap
from palette import PALETTE, Color
from themes import Theme

_TUFT = "...h...... h..g...h.. g..g..hg.. .g.gG.g..h .gGgGgG.g. .GGGGGGGG."
_SMALL_TUFT = ".h....... .g..h..h. ..g.g.g.. ..GGGGG.."
_FLOWER = """
    ..w.......
    .wyw......
    ..w....p..
    ..G...pYp.
    g.G....p..
    .gG.g..G..
    ..Gg..gG.g
    ..G....Gg.
"""
_TULIPS = """
    ......r.p.
    ......rrp.
    .b.a..Rrr.
    .bba...G..
    .Bbb...G.g
    ..G..g.Gg.
    g.G...gG..
    .gG....G..
"""
_MUSHROOMS = """
    ..prrr......
    .pwrrwr.....
    prrrrrrR....
    RRwRRRRR.pr.
    ...cT...prwR
    ...cT...RRRR
    ...cT....cT.
    ..ccTT...cT.
"""
_ROCKS = """
    ...5554......
    ..544443.....
    .54444433....
    .44444332.54.
    4344333325443
    3333322223332
"""
_CRYSTAL = """
    ......z......
    .....zzq.....
    ....zzqqQ....
    ....zzqqQ....
    ....zqqqQ..z.
    .z..zqqqQ.zqQ
    zzq.zqqQQzzqQ
    zqqQzqqQQzqQQ
    .zqQqqqQQqqQ.
    .qqqQqqQQqQQ.
    ..qQQqQQQQQ..
"""
_FENCE = """
    ...c.......c....
    ..cTt.....cTt...
    ..TTt.....TTt...
    TTTUtTTTTTTUtTTT
    UUTTtUUUUUTTtUUU
    ..TTt.....TTt...
    TTTUtTTTTTTUtTTT
    UUTTtUUUUUTTtUUU
    ..TTt.....TTt...
    ..ttU.....ttU...
"""
_RAILING = """
    ..s...s...s...s.
    .sdn.sdn.sdn.sdn
    ..n...n...n...n.
    dddddddddddddddd
    ..n...n...n...n.
    ..n...n...n...n.
    ..n...n...n...n.
    dddddddddddddddd
    ..n...n...n...n.
    ..n...n...n...n.
"""
_VINE = """
    ...G.... ...Ghg.. ...Ggg.. .hgG.... .ggG.... ....G... ....Ghg. ....GggG
    ....G.G. ..hgG... .gggG... .G.G.... ...G.... ...Ggh.. ...G.g.. ...G....
"""
_VINE_TIP = "...G.... .hgG.... .ggG.... ....G... ....Gh.. ....Gg.. ...G.... ..hg.... ..gG...."
_CHAIN = "...sd... ..s..d.. ..s..d.. ...sd..."
_LANTERN = """
    ...sd... ...dn... ..sddn.. .sdddnn. .dYYyyn. .dYwYyn. .dyYyon. .dyyoon. .dddnnn. ...dn...
"""
_DRIP = """
    33444333.3443 .344332..343. .34332...332. ..4332....3.. ..432.....3.. ..332........
    ...3......... ...3.........
"""
_BANNER = """
    yOOOOOOOOOOy .mRRRRRRRRm. .RrRRRRRRRm. .RrRRRRRRRm. .RryRyyRyRm. .RryyyyyyRm.
    .RryyyyyyRm. .RrOOOOOORm. .RrRRRRRRRm. .RRRRRRRRRm. .RRRRmmRRRm. .RRRm..mRRm.
    .RRm....mRm. .Om......mO.
"""
_ARROW = "....c... ....cc.. ccccccc. cccccccc ccccccc. ....cc.. ....c..."
_FLAMES = (
    "..r... ..rr.. .ror.. .royr. royYor royYor .oYYo.",
    "...r.. ...r.. ..ror. .royr. .oyYor royYor .oYYo.",
    ".r.... ....r. ..rr.. .roor. royyor roYYor .oYYo.",
    "...... .r.... .rr... .roor. roYyo. roYYor .oYYo.",
)
_SCONCE = "slllsd .sddn. ..tU.. ..tU.. .sddn. ..tU.. ..U..."
_BUTTERFLIES = ("ww.ww wYnYw .wnw.", ".w.w. .YnY. ..n..", "..... .wnw. wYnYw", ".w.w. .YnY. ..n..")
_MOTES = ("... .Y. ...", ".y. ywy .y.", ".Y. YwY .Y.", "... .y. ...")


def _colors(theme: Theme) -> dict[str, Color]:
    colors = {str(i): color for i, color in enumerate(theme.rock)}
    if theme.name == "cavern":
        colors |= dict(zip("fGgh", theme.cap, strict=True)) | swap("Rrp", "Vvx")
    return colors


def _hanging(sprite: Img) -> Img:
    return flip(standing(flip(sprite)))


def _sign(turn: int) -> Img:
    board = grid(" ".join(["T" * 12, *["t" * 12] * 8, "U" * 12]))
    stamp(board, grid(_ARROW).rotate(turn, Image.Resampling.NEAREST, expand=True), 2, 1)
    tile = standing(inked(grid("UU tU tU tU tU"), PALETTE["u"]), 1)
    return stamp(tile, inked(board, PALETTE["u"]), 1, 0)


def still(theme: Theme) -> list[Img]:
    """The sixteen unanimated decorations, in tileset order."""
    colors = _colors(theme)
    keep = theme.name == "keep"
    floor = (_TUFT, _SMALL_TUFT, _FLOWER, _TULIPS, _MUSHROOMS, _ROCKS)
    hanging = (_CHAIN + " ", _LANTERN) if keep else (_VINE, _VINE_TIP)
    return [
        *(standing(grid(text, colors)) for text in floor),
        standing(mirror(grid(_CRYSTAL, swap("Qqz", "Vvx")))),
        standing(grid(_RAILING if keep else _FENCE)),
        _hanging(grid(hanging[0] * 4, colors).crop((0, 0, 8, TILE))),
        _hanging(grid(hanging[1], colors)),
        _hanging(grid(_DRIP, colors)),
        _hanging(grid(_BANNER)),
        _sign(0),
        mirror(_sign(0)),
        _sign(90),
        _sign(270),
    ]


def _sway(tile: Img, lean: int) -> Img:
    return paint(TILE, TILE, lambda x, y: get(tile, x - (lean if y < 12 else 0), y))


def _glint(frame: int) -> Img:
    tile = standing(grid(_CRYSTAL))
    glints = ("... ... ...", "... .w. ...", ".w. www .w.", "z.z .w. z.z")
    return stamp(tile, grid(glints[frame]), 5, 5)


def animated(theme: Theme) -> list[list[Img]]:
    """Four frames each of a torch, a crystal, swaying flowers and something airborne."""
    flowers = standing(grid(_FLOWER, _colors(theme)))
    flyers = _BUTTERFLIES if theme.name == "meadow" else _MOTES
    return [
        [stamp(standing(grid(_SCONCE)), grid(flame), 5, 2) for flame in _FLAMES],
        [_glint(frame) for frame in range(4)],
        [_sway(flowers, lean) for lean in (0, 1, 0, -1)],
        [stamp(blank(), grid(text), 6, y) for text, y in zip(flyers, (7, 6, 5, 6), strict=True)],
    ]
