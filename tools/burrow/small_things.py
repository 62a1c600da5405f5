"""Treasure, tools, goods and decorations that fit in one tile."""

from aseprite import Animation, still
from canvas import TILE, Img, blank, centred, stamp, standing, swap
from drawing import compose, flat, grounded, sprite

GEM = "..zzzq.. .zwzzqq. zzzzqqqQ qqqqQQQQ .qzqqQQ. ..qqQQ.. ...qQ..."
BIG_GEM = """
    ...KKKKPi... ..KwwKKPPii. .KwwKKKPPiiM KKKKKKPPPiiM iiiPPPiiiMMM
    .iiPKPiiiMM. ..iiPPiiMM.. ...iPPiMM... ....iPiM.... .....iM.....
"""
SPARKLES = (". . ..w", ". ..w.. .www. ..w..", "..w.. ..w.. wwYww ..w.. ..w..", ". .Y.Y. . .Y.Y.")
HEART = """
    .rrr...rrr. rpwrr.rrrrR rwprrrrrrrR rprrrrrrrrR rrrrrrrrrRR
    .rrrrrrrRR. ..rrrrrRR.. ...rrrRR... ....rRR.... .....R.....
"""
BOMB = """
    ....lls... ..sssssd.. .slwlsddd. slwwlsdddn sllssddddn
    ssssdddddn sdddddddsn .dddddssn. ..nnnnnn..
"""
SPARKS = (".y. ywy .y.", "o.Y .w. Y.o", ".r. oYo .r.")
FLAMES = (
    "..r... ..or.. .roo.. .oyor. royyor oyYwyo .oYYo.",
    "....r. ...o.. ..ror. .royo. royYor oyYwyo .oYYo.",
    ".r.... ...... ..or.. .ooor. royyyr oywYyo .oYYo.",
    "...... ..r... .ro.r. .oyoo. roYyor oywYyo .oYYo.",
)
STANDING = {
    "bombs": """
        ......T.T... ..T..ss..... .dsd.sldn... dslsddsddn.. ddsdndddnn.. .cTcTTcTTt.. ..tRrrrRU...
        .TcTTTTTtt.. TcTTuuuTTtU. TcTuucuuTtU. TTTuuuuuTtU. tTTTuuuTttU. .tttttttUU..
    """,
    "hook": """
        .....w..... ..eeewlll.. .ew..el.ll. ew...el..ls el...el..ls w....el...l .....el....
        ....ewls... ....e..s... ....llss...
    """,
    "post": ".cTTt. cTTTtU .TttU. .TttU. cccTTt tttUUU cccTTt .TttU. .TtUU. .TttU. .TttU. TTttUU",
    "boots": """
        ...wwwww.... w..eewwe.... ww.rprrR.... aww.prrR.... .aawrryy.... ..arrrrR.... ...rrryyrr..
        ...rrrrrrpr. ...RrrrrrrrR ...TTTtTTTTt
    """,
    "pick": """
        ...YYYyy..... .....oyYy.t.. .......oyyU.. .......Tyyy.. ......Tt.oyy. .....Tt...oy.
        ....Tt....oyy ...Tt......oy ..rR.......oy .rR.........o Tt...........
    """,
    "helmet": """
        ....wwel..... ..ewwwellkyy. .lewweelkyYwy .leeeellkyYYy lleeelllskyy. llllllllss...
        yyYYyyyyyyyoo .OOOOOOOOOOO.
    """,
    "pedestal": """
        rrpprrrrrrrrRR yRyRyRyRyRyRyR .888877777766. ...66655555... ...87777665... ...87777665...
        .888877777766. .666666665555.
    """,
    "sign": """
        .cccccccccccT. cTTTTTTTTTTTTt cTuuuTuuTuuuTt cTTTTTTTTTTTTt cTuuTuuuuTuTTt cTTTTTTTTTTTTt
        .ttttttttttUU. ......UU...... ......tU...... ......tU...... ......tU......
    """,
    "rubble": ".....887...... ....87776..... .87.77666.88.. 877655665.7765 7665.5555.6655",
}
CRATE = """
    lecccccccccTle sdttttttttttsd cUuuuuuuuuTTtU cUtTtUtTtTTUtU cUtTtUtTTTUutU cUtTtUtTTUuttU
    cUtTtUTTUuTttU cUtTtTTUutTttU cUtTTTUuUtTttU cUtTTUutUtTttU cUTTUuTtUtTttU cUTUuUUUUUUUtU
    leTTTTTTTTTTle sdUUUUUUUUUUsd
"""
# Decorations have no outline, which keeps them behind the things that matter.
FLOOR_DECORATIONS = {
    "mushroom": """
        ..IPPII...... .IKKPIIM..... IIPPIIKIM.... IKIIIIIMM.... .MMMMMMM.IPI. ...cTt..IKIIM
        ...cTt...MMM. ...cTt....T.. ..ccTt....T..
    """,
    "crystal": """
        ......a...... .....aab..... .....abB..... .....abB...a. .a...abB..abB .abB.abB..abB
        .abB.abB.abB. ..abNabBNabB. ..bbNbbBNbB.. .NBBNBBBNBBN.
    """,
    "bones": """
        .eeeel........ ewweeel....... ennenns....... ennenns..e...e eeenels..leeel .elels.ele.s.s
    """,
    "grass": """
        ........Y.... ..h....YoY... ..g..h..Y...h h.g..g..G..g. g.Gg.g..G.gG. .gGg.Gg.GgG.g
        .GGGgGGGGGGG.
    """,
}
CEILING_DECORATIONS = {
    "roots": """
        UtTU..UtU.UtU .tTU...tU..t. .UtU...tU..t. ..tU..Ut...U. ..tU..t....Ug .Utt..t.....g
        .t.Ut.U...... .t..t.Ug..... .U..t..gh.... ....U........ ...U......... ...U.........
    """,
    "stalactite": """
        567776655.6765 .6877665..675. .687665...675. ..87665....7.. ..8765.....6.. ..7765........
        ...75......... ...75......... ...7.......... ...6.......... .............. ...a..........
    """,
}


def _sparkling(text: str, x: int, y: int) -> Animation:
    gem = grounded(sprite(text), TILE)
    glints = [stamp(gem.copy(), flat(sparkle), x, y + 1) for sparkle in SPARKLES]
    return Animation([gem] * 6 + glints, 90)


def _ore() -> Img:
    large = sprite(".zzq. zwzqq qqqQQ .qqQ. ..Q..")
    return compose(
        TILE, (large, 1, 2), (sprite(".zq. zwqq qqqQ .qQ."), 9, 5), (sprite(".z. zwq qqQ"), 4, 10)
    )


def _bomb(frame: int) -> Img:
    body = grounded(sprite(BOMB, swap("dsn", "RrM") if frame == 2 else None), TILE)
    return stamp(stamp(body, flat(".c T. T."), 7, 4), flat(SPARKS[frame]), 8, 2)


def _torch(flame: str) -> Img:
    holder = sprite("slllsd .sssd. ..Tt.. ..Tt.. ..sd.. ..tU..")
    return compose(TILE, (holder, 4, 8), (flat(flame), 5, 2))


def _hanging(image: Img) -> Img:
    return stamp(blank(), image, (TILE - image.width) // 2, 0)


def animations() -> dict[str, Animation]:
    """Every small thing."""
    plank = ".kkkkkkkkkkkkkk. kclccccTcccccltk kTTttTTTTTttTTUk .kkkkkkkkkkkkkk."
    return {
        "gem": _sparkling(GEM, 8, 6),
        "big-gem": _sparkling(BIG_GEM, 9, 3),
        "ore": still(_ore()),
        "heart": still(standing(sprite(HEART))),
        "heart-empty": still(standing(sprite(HEART, swap("rRpw", "dnss")))),
        "bomb": Animation([_bomb(frame) for frame in range(3)], 90),
        "rope": still(centred(flat("ucTu uTtu utcu ucTu " * 4))),
        "crate": still(sprite(CRATE)),
        "plank": still(centred(flat(plank))),
        "torch": Animation([_torch(flame) for flame in FLAMES], 110),
        **{name: still(grounded(sprite(text), TILE)) for name, text in STANDING.items()},
        **{name: still(standing(flat(text))) for name, text in FLOOR_DECORATIONS.items()},
        **{name: still(_hanging(flat(text))) for name, text in CEILING_DECORATIONS.items()},
    }
