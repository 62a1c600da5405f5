"""Text grids of the things that players carry and throw, and of what becomes of those they hit."""

BOMB = """
    ........Y.
    ......cYwo
    .....T..o.
    ...lls....
    ..sddddn..
    .selddddn.
    sdlddddddn
    rprrrrrrRR
    RrrrrrrRRm
    ddddddddnn
    .dddddnnn.
    ..nnnnnn..
"""
BOMB_FLASHING = """
    .......o.Y
    ......cwY.
    .....T.Y.o
    ...wwe....
    ..wwwwwp..
    .wwwwwwwp.
    wwwwwwwwwp
    rrrrrrrrrR
    rrrrrrrrRR
    wwwwwwwwpp
    .pwwwwppp.
    ..pppppp..
"""
HEAVY_BALL = """
    ...llls...
    .lleelssd.
    .lwwelsrd.
    llwelssRdd
    lllsssssdn
    srssprsddn
    sRssrRddnn
    .sdddddnn.
    .dddnnnns.
    ...nnss...
"""
BANANA_PEEL = """
    .....Ut.....
    .....Yy.....
    ....YYyo....
    ....Yyyo....
    ...YYyyyo...
    ..YYOYyOyo..
    tYYc.Yy.cyot
    .yy..yo..oO.
"""
SNOWBALL = """
    ...www...
    .wwwwwwe.
    .wwwwwwe.
    wwwwwewea
    wwewwwwea
    wwwwwweaa
    .ewweeaa.
    .aeeaaab.
    ...aab...
"""
# 1 and 2 are translucent.
ICE_BLOCK = """
    ..BBBBBBBBBBBB..
    .BwwwwwwwwwwwaB.
    Bww22222222222aB
    Bw2w1121111111aB
    Bw211211111111aB
    Bw212111111111aB
    Bw221111111111aB
    Bw211111111111aB
    Bw211111111111aB
    Ba111111111111bB
    Ba111111111121bB
    Ba111111111211bB
    Ba121111112111bB
    Ba212111121112bB
    BaabaaabbbabbbbB
    .BBBBBBBBBBBBBB.
"""
DIZZY_STAR = "..Y.. .YwY. YYYyy .yyo. .y.o."
DIZZY_SPECK = ".Y. Ywy .y."
GHOST = """
    ....wwww....
    ..wwwwwwww..
    .wwwwwwwwww.
    .wwwwwkwwkw.
    wwwwwwkwwkww
    wwwwwwkwwkww
    wwwwwwwwwwww
    ewwlwwwkkwww
    ewlewwwwwwww
    eewwwwwwwwwe
"""
GHOST_HEMS = (
    "eeewwwwwwwe. eeeeeeweeee. le..lee.lee.",
    ".eewwwwwwwe. eeeeeweeeee. ..lee.lee.e.",
)
DART = """
    rp.......w..
    .rrp.....ew.
    ..RrlllsReww
    .RRm.....ls.
    Rm.......s..
"""
DYNAMITE = """
    ........cY..
    .......TYwo.
    ......T..o..
    .cT..cT..cT.
    prRmprRmprRm
    prRmprRmprRm
    prRmprRmprRm
    ellllwwllssd
    sssssllssddd
    prRmprRmprRm
    prRmprRmprRm
    prRmprRmprRm
    rRRmrRRmrRRm
"""
