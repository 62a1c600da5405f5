"""The playable creatures' parts. In grids, 1 is shade, 2 the player's colour, 3 highlight."""

from dataclasses import dataclass

from canvas import Img, grid, swap


@dataclass(frozen=True)
class Creature:
    """Bodies are 12 px wide. Offsets count from the body's bottom-left corner, upwards."""

    tones: str  # palette letters for 0 (deepest) to 3
    body: str
    crest: str  # ears, a tuft or antennae, which trail behind movement
    front: str  # muzzle and belly, absent when seen from behind
    back: str  # markings, only seen from behind
    tail: str
    tail_at: tuple[int, int]
    eye: str
    eyes_at: tuple[int, int, int]  # the two eyes' columns, then their top row
    foot: str  # palette letters for the near and the far foot
    avatar: str
    lids: str = "k"  # the palette letter for closed eyes
    arms: str = ""  # tones for the arms, if they differ from the body's

    def draw(self, text: str) -> Img:
        """A grid in this creature's colours."""
        return grid(text, swap("0123", self.tones))

    def draw_arm(self, text: str) -> Img:
        """A grid in the colours of this creature's arms."""
        return grid(text, swap("0123", self.arms or self.tones))


FOX = Creature(
    tones="mRrp",
    crest="""
        .0.......0..
        .00.....00..
        .2c2...2c2..
        .2cc2.22c2..
    """,
    body="""
        .2233333222.
        223322222222
        232222222222
        222222222222
        222222222222
        122222222222
        112222222222
        .1122222222.
        ..11111111..
        ..12222222..
        ..12222222..
        ..11222221..
    """,
    front="""
        c...........kk
        cc.pp.ccccccck
        .ccccccckkccc.
        ...TTcccccT...
        ......ccc.....
        .....cccc.....
        ......cc......
    """,
    back="..00.. .0ww0. 0wwcc0 023220 022210 .0210.",
    tail="ww.... wwc... wc22.. 23222. 122222 .12222 ..111.",
    tail_at=(-4, 7),
    eye="wk kk kk",
    eyes_at=(5, 9, 10),
    foot="Rm",
    avatar="""
        0........0 20......02 2c233332c2 2332222222 22wk22wk22
        22kk22kk22 c2kk22kk2c ccccckcccc .ccckckcc. ..TccccT..
    """,
)

FROG = Creature(
    tones="NBba",
    crest="............",
    body="""
        ..333...333.
        .32222.32222
        .22222222222
        .22222222222
        .22222222222
        232222222222
        222222222222
        212222222222
        122222222222
        112222222222
        121222222222
        .11222222221
        ..111222211.
    """,
    front="""
        ..pp0......0
        .....000000.
        ............
        .....eeeee..
        ....eeeeeee.
        .....aeeea..
    """,
    back="...11... ...11... 11....33 11...... ....11.. .3..11.. ........ .1....1.",
    tail=".",
    tail_at=(0, 1),
    eye="www wkk wkk",
    eyes_at=(3, 8, 12),
    foot="bB",
    avatar="""
        .33....33. 3www..www2 2wkk22kkw2 2wkk22kkw2 2222222222
        3222222222 p02222220p 2200000022 12eeeeee21 .1aeeeea1.
    """,
)

CHICK = Creature(
    tones="tOyY",
    crest="""
        ...o..o.....
        ....o.oo....
        ....oooo....
    """,
    body="""
        ....3333....
        ..33322222..
        .3322222222.
        .3222222222.
        222222222222
        222222222222
        222222222222
        222222222222
        122222222222
        122222222222
        .1122222221.
        ...111111...
    """,
    front="""
        .........oooo.
        ...pp...rooooo
        .........RRR..
        ......YYY.....
        .....YYYYY....
        ......YYY.....
        ..............
    """,
    back="1......1 .1....1. ..3333.. .132231. ..1221.. ...11...",
    tail="2... 12.. 2222 .122",
    tail_at=(-2, 7),
    eye="wk kk kk",
    eyes_at=(5, 9, 10),
    foot="rR",
    avatar="""
        ...o.oo... ...3333... .33322222. 32wk22wk22 22kk22kk22
        22kk22kk22 2p2oooo2p2 1222RR2221 .12222221. ..111111..
    """,
)

MOTH = Creature(
    tones="XVvx",
    crest="""
        .zz......zz.
        .zq......zq.
        ...1....1...
        ...1....1...
    """,
    body="""
        ...333332...
        .3332222222.
        .32222222222
        222222222222
        222222222222
        122222222222
        .12222222222
        ..112222221.
        .xxcccccccx.
        ..xxccccxx..
        ...122222...
        ...111111...
    """,
    front="""
        ...ii......i
        .......00...
        ............
        ............
        ............
        ............
    """,
    back="""
        .000......000. 0xxx00..00xxx0 0xiixx00xxiix0 0xxixx00xxixx0
        .0xxxx00xxxx0. ..0xxx00xxx0.. ..0xi0..0ix0.. ...00....00...
    """,
    tail="xxx.... xwxx... xxixx.. xxiix.. .xxxxx. ..VVxxx .xxxxx. .xix... ..x....",
    tail_at=(-4, 10),
    eye="wk kk kk",
    eyes_at=(5, 9, 9),
    foot="VX",
    avatar="""
        zq......zq ..1....1.. ..333322.. .33222222. 22wk22wk22
        22kk22kk22 2ikk22kki2 .12200221. xccccccccx .xxccccxx.
    """,
)

SPROUT = Creature(
    tones="fFLh",
    crest="""
        .hhh....hh2.
        .2hhh..h221.
        ..122G.211..
        .....GG.....
    """,
    body="""
        .....32.....
        ...3333222..
        ..332222222.
        .33222222222
        .32222222222
        322222222222
        222222222222
        222222222222
        122222222222
        121222222221
        .1212222221.
        ..11111111..
    """,
    front="""
        ...pp.0..0.p
        .......00...
        ............
        ............
        ......333...
        ............
    """,
    back="...11... ..1..1.. .1....1. .1.33.1. .1.3..1. .1....1. ..1..1.. ........ ........",
    tail="hh.. 2hh. .122",
    tail_at=(-3, 6),
    eye="wk kk kk",
    eyes_at=(5, 9, 10),
    foot="Tt",
    avatar="""
        ..hh.22... ....G..... ..333222.. .33222222. 32wk22wk22
        22kk22kk22 2p222222p2 2220220222 1222002221 .11111111.
    """,
)

PANDA = Creature(
    tones="slWw",
    crest="""
        .dd......dd.
        dnnn....dnnn
    """,
    body="""
        nnn333333nnn
        .3333222222.
        332222222222
        322222222222
        222222222222
        222222222222
        122222222222
        112222222222
        .1122222221.
        ..nnnnnnnn..
        .nnnn222nn..
        ..12222222..
        ..11222221..
    """,
    front="""
        ....nnn..nn.
        ...nnnn..nnn
        ...nnnn..nnn
        ...nnn....nn
        ..pp...kk...
        .......ss...
        ............
        ............
        ............
        ............
        ............
    """,
    back="nnnnnnnn ...ww... ..1ww1.. ...00...",
    tail=".33 332 .11",
    tail_at=(-1, 4),
    eye="... .wk .kk",
    eyes_at=(4, 8, 11),
    foot="dn",
    avatar="""
        dd......dd ddwwwwwwdd .wwwwwwww. wwnnwwnnww wnwnwwnwnw
        wnnwwwwnnw wwwwkkwwww epwwwwwwpe .ewwddwwe. ..eeeeee..
    """,
    lids="s",
    arms="knnd",
)

PIG = Creature(
    tones="MIPK",
    crest="""
        .11......11.
        .1i1....1i1.
    """,
    body="""
        .1ii33332i1.
        .2333222222.
        233222222222
        232222222222
        222222222222
        222222222222
        222222222222
        122222222222
        122222222221
        112222222221
        .1122222221.
        ..11111111..
    """,
    front="""
        ........iiiii.
        ...ii..1i0i0i.
        .......1iiiii.
        ........0000..
        .....33.......
        .....3333.....
        ..............
    """,
    back="..00.. .0..0. .0.00. ..0... ...... ......",
    tail=".33.. 2.2.. .2122 ..2..",
    tail_at=(-4, 7),
    eye="wk kk kk",
    eyes_at=(5, 9, 10),
    foot="IM",
    avatar="""
        11......11 1i233222i1 .23222222. 22wk22wk22 22kk22kk22
        222iiii222 22i0ii0i22 222iiii222 .22222222. ..111111..
    """,
)

ROBOT = Creature(
    tones="QDCz",
    crest="""
        .....pr.....
        .....rR.....
        .....ls.....
    """,
    body="""
        .3333333332.
        332222222222
        322222222222
        222222222222
        222222222222
        222222222222
        222222222222
        122222222222
        .1111111111.
        ...dssssd...
        ..12222222..
        ..12222222..
        ..11111111..
    """,
    front="""
        ....nnnnnnnn
        el.nnnnnnnnn
        ls.nnnnnnnnn
        sd.nnnnnnnnn
        ....nnnnnnnn
        ............
        ......0.0.0.
        ............
        ............
        ......yr....
        ............
        ............
    """,
    back="""
        .000000. ........ .000000. ........ ........ ........
        .Yy..yo. .yOyyOo. .yo..oO. ........ ........
    """,
    tail="Yy... yO... .yyls yO... oO...",
    tail_at=(-3, 5),
    eye="wz zz CC",
    eyes_at=(5, 9, 11),
    foot="ls",
    avatar="""
        ....rr.... ....ss.... .33333332. .3nnnnnn2. l3nznnzn2l
        s2nCnnCn2s .2nnnnnn2. .22222221. .20202021. .11111111.
    """,
    lids="z",
    arms="dsle",
)

CREATURES = (FOX, FROG, CHICK, MOTH, SPROUT, PANDA, PIG, ROBOT)
